// The first screen: a new game or a real table, and what is saved.
/** @import { GameChoices, Home, SavedGame, SavedTable } from "./replies" */
import {
  address,
  aside,
  button,
  card,
  element,
  fill,
  labeled,
  link,
  menu,
  passagesFrom,
  row,
  showDialog,
} from "./elements.js";
import { COMPILING, call } from "./server.js";
import { changeSettings, gameNamed, games } from "./settings.js";
import { openTableFile } from "./table.js";
import { TableForm, lastChoice } from "./table_choice.js";

const DATES = new Intl.DateTimeFormat([], { dateStyle: "medium", timeStyle: "short" });

/** @param {HTMLElement} main */
export async function homeScreen(main) {
  const choices = element("div");
  const choose = (/** @type {GameChoices} */ game) => fill(choices, choicesFor(game));
  const titles = games.map(game => ({ value: game, words: game.title }));
  const gameMenu = menu(titles, gameNamed(), game => {
    changeSettings({ game: game.name });
    choose(game);
  });
  const saved = card();
  const list = async () => fill(saved, savedFrom(await call("home", {}, "Reading your games."), list));
  choose(gameNamed());
  main.className = "home";
  fill(main, card(element("h1", {}, "Play a game"), labeled("Game", gameMenu), choices), saved);
  await list();
}

/** @param {GameChoices} game */
function choicesFor(game) {
  const form = new TableForm(game, lastChoice(game), true);
  const start = async () => {
    const { players, seat, opponents, rules } = form.choice;
    const rivals = new Set(opponents).size > 1 ? opponents : opponents[0];
    const { name } = await call("new", { game: game.name, players, seat, opponents: rivals, rules });
    location.hash = address("game", name);
  };
  const setUp = async () => {
    const { players, seat, rules } = form.choice;
    const { name } = await call("table/start", { game: game.name, players, seat: seat || 1, rules }, COMPILING);
    location.hash = address("table", name);
  };
  const rules = element(
    "details",
    { className: "rules" },
    element("summary", {}, "How to play"),
    passagesFrom(game.rules.slice(1)),
  );
  return [
    game.rules.length > 0 && element("div", { className: "goal" }, element("p", {}, game.rules[0].text), rules),
    form.box,
    row(once(button("Start the game", start, { className: "primary" }), start)),
    game.has_table && element("h2", {}, "Playing at a real table?"),
    game.has_table && row(once(button("Advice on a real table", setUp), setUp), openTableFile()),
  ];
}

/** Keeps a button from being pressed again while its work is under way. @param {HTMLButtonElement} made @param {() => Promise<void>} work */
function once(made, work) {
  made.onclick = () => {
    made.disabled = true;
    return work().finally(() => Object.assign(made, { disabled: false }));
  };
  return made;
}

/** @param {Home} home @param {() => Promise<void>} refresh */
function savedFrom({ saved, tables, folder, error }, refresh) {
  const list = element("ul", { className: "saved" });
  for (const game of saved) list.append(listedGame(game, refresh));
  return [
    tables.length > 0 && element("h2", {}, "Your real tables"),
    tables.length > 0 &&
      element(
        "ul",
        { className: "saved" },
        tables.map(table => listedTable(table, refresh)),
      ),
    element("h2", {}, "Your games"),
    error ? element("p", { role: "alert" }, error) : saved.length === 0 && element("p", {}, "There are none yet."),
    saved.some(game => game.result) && link("Find your weaknesses", address("progress")),
    list,
    aside(`Games are saved after every move, in ${folder}`),
  ];
}

/** @param {string} what @param {() => Promise<unknown>} remove @param {() => Promise<void>} refresh */
function deleteButton(what, remove, refresh) {
  const text = element("p", {}, `${what}. Its file is moved to the folder "deleted", beside your games.`);
  const ask = () =>
    showDialog("Delete it?", [text], [button("Delete", () => remove().then(refresh)), button("Keep it", () => {})]);
  return button("Delete…", ask, { className: "quiet" });
}

/** @param {SavedGame} game @param {() => Promise<void>} refresh */
function listedGame({ name, error, own_name, about, started, result, ending, has_an_aim }, refresh) {
  const remove = deleteButton(own_name || about || name, () => call("delete", { name }), refresh);
  if (error) return element("li", {}, aside(error), remove);
  const time = Date.parse(started);
  const when = Number.isNaN(time) ? started : DATES.format(time);
  const rename = () => {
    const field = element("input", { type: "text", value: own_name, maxLength: 80 });
    const save = button("Save", () => call("rename", { name, title: field.value }).then(refresh), {
      className: "primary",
    });
    field.onkeydown = event => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      save.click();
    };
    showDialog("Name this game", [labeled("Name", field)], [save, button("Cancel", () => {})]);
    field.focus();
  };
  const canBeReviewed = result && has_an_aim; // alone, with nothing to lose and no aim, there is nothing to judge by
  return element(
    "li",
    {},
    element(
      "span",
      {},
      element("strong", {}, own_name || about),
      element("small", {}, `${own_name ? `${about}. ` : ""}${ending} ${when}`),
    ),
    row(
      canBeReviewed && link("Review", address("review", name)),
      link(result ? "Open" : "Go on", address("game", name)),
      button("Name…", rename, { className: "quiet" }),
      remove,
    ),
  );
}

/** @param {SavedTable} table @param {() => Promise<void>} refresh */
function listedTable({ name, about, error }, refresh) {
  const remove = deleteButton(about || name, () => call("table/delete", { name }), refresh);
  if (error) return element("li", {}, aside(error), remove);
  return element(
    "li",
    {},
    element("strong", {}, about),
    row(link("Back to the table", address("table", name)), remove),
  );
}
