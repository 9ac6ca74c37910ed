// A person's weaknesses, over all their games.
/** @import { Learned, ThemeRow } from "./replies" */
import { address, aside, button, card, element, fill, fromServer, labeled, link, menu, row } from "./elements.js";
import { callUntilDone } from "./server.js";
import { gameMenu, gameNamed } from "./settings.js";

/** @param {HTMLElement} main @param {string} [name] */
export async function progressScreen(main, name) {
  const game = gameNamed(name);
  const learned = await callUntilDone(main, "Looking through your games", "weaknesses", { game: game.name });
  if (!learned) return;
  const older = learned.unreviewed > 0 && [
    element("p", {}, `Older games that have not been reviewed yet: ${learned.unreviewed.toLocaleString()}.`),
    button("Review more of them", () => progressScreen(main, name)),
  ];
  let theme = "";
  const themes = menu([{ value: "", words: "Anything" }, ...learned.themes], theme, chosen => {
    theme = chosen;
  });
  const startDrill = () => {
    location.hash = address("drill", game.name, theme);
  };
  main.className = "reading";
  fill(
    main,
    card(
      row(element("h1", {}, "Your weaknesses"), gameMenu("progress", game)),
      fromServer("summary", learned.html),
      tableOf(learned, game.name),
      older,
    ),
    card(
      element("h2", {}, "The drill"),
      element(
        "p",
        {},
        "Your own mistakes, mixed with fresh positions. What you miss comes back, and what you solve rests for some days.",
      ),
      labeled("Theme", themes),
      button("Start the drill", startDrill, { className: "primary" }),
    ),
  );
}

/** @param {Learned} learned @param {string} game */
function tableOf({ weaknesses, header, key }, game) {
  if (weaknesses.length === 0) return [];
  const head = element(
    "tr",
    {},
    ["Theme", ...header].map(words => element("th", {}, words)),
  );
  return [
    element(
      "table",
      { className: "weaknesses" },
      element("thead", {}, head),
      element(
        "tbody",
        {},
        weaknesses.map(theme => rowFor(theme, game)),
      ),
    ),
    aside(key),
  ];
}

/** @param {ThemeRow} theme @param {string} game */
function rowFor({ key, words, question, guide_anchor, figures }, game) {
  const links = row(
    link("Drill it", address("drill", game, key), ""),
    question && link("The answer", address("ask", game, question), ""),
    guide_anchor && link("In the guide", address("guide", game, guide_anchor), ""),
  );
  return element(
    "tr",
    {},
    element("td", {}, element("strong", {}, words), links),
    figures.map(figure => element("td", {}, figure)),
  );
}
