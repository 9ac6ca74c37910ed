// The guides and the cards, to read and to print.
/** @import { GameChoices, Page } from "./replies" */
import { address, button, card, element, fill, fromServer, link, menu, row } from "./elements.js";
import { call } from "./server.js";
import { gameMenu, gameNamed } from "./settings.js";

/** @param {HTMLElement} main @param {string} [name] @param {string} [anchor] */
export async function guideScreen(main, name, anchor) {
  const game = gameNamed(name);
  const page = game.has_guide
    ? await call("guide", { game: game.name })
    : { title: `${game.title} has no guide`, html: "" };
  showPage(main, game, page, false);
  if (anchor) document.getElementById(anchor)?.scrollIntoView();
}

/** @param {HTMLElement} main @param {string} name @param {string} players @param {string} [kind] "pocket", for the short one. */
export async function cardScreen(main, name, players, kind = "") {
  const game = gameNamed(name);
  const page = await call("card", { game: game.name, players: Number(players), pocket: kind === "pocket" });
  const counts = game.players.map(value => ({ value, words: `for ${value} players` }));
  const forPlayers = menu(counts, Number(players), chosen => {
    location.hash = address("card", game.name, chosen, kind);
  });
  showPage(main, game, page, Object.assign(forPlayers, { ariaLabel: "Players" }), Number(players));
}

/** @param {HTMLElement} main @param {GameChoices} game @param {Page} page @param {HTMLElement | false} more */
function showPage(main, game, { title, html }, more, players = game.usual) {
  const cards = game.has_cards && [
    link("Card", address("card", game.name, players)),
    link("Pocket card", address("card", game.name, players, "pocket")),
  ];
  const tools = row(
    gameMenu("guide", game),
    link("Guide", address("guide", game.name)),
    cards,
    more,
    button("Print", () => print()),
  );
  tools.classList.add("tools");
  main.className = "reading";
  fill(main, tools, card(element("h1", {}, title), fromServer("page", html)));
}
