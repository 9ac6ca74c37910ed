// The first screen: a new game or a real table, and the saved games.
import { address, button, element, labeled, link, menu } from "./elements.js";
import { call } from "./server.js";

export async function homeScreen(main) {
  const { games, saved, folder, error } = await call("home", {}, "Reading your games.");
  const choices = element("div");
  const choose = game => choices.replaceChildren(choicesFor(game));
  const gameMenu = labeled("Game", menu(games.map(game => [game, game.title]), games[0], choose));
  choose(games[0]);
  main.className = "home";
  main.append(
    element("section", { className: "card" }, element("h1", {}, "Play a game"), gameMenu, choices),
    element(
      "section",
      { className: "card" },
      element("h2", {}, "Your games"),
      error ? element("p", { role: "alert" }, error) : savedGames(saved),
      element("p", { className: "aside" }, `Games are saved after every move, in ${folder}`),
    ),
  );
}

function choicesFor(game) {
  const seatHolder = element("div");
  const rivals = opponentMenus(game.opponents);
  let seat, options;
  const seatsFor = count => {
    const seats = Array.from({ length: count }, (_, place) => [place + 1, String(place + 1)]);
    seatHolder.replaceChildren(labeled("Your seat", (seat = menu([[0, "by lot"], ...seats], 0))));
    rivals.seat((game.teams ?? count) - 1);
  };
  const players = menu(game.players.map(count => [count, String(count)]), game.usual, seatsFor);
  const optionHolder = element("div");
  const optionsFor = values => {
    options = game.options.map(option => [option.name, controlFor(option, values[option.name])]);
    optionHolder.replaceChildren(...options.map(([name, control]) => labeled(name.replaceAll("_", " "), control)));
  };
  const presets = menu(Object.entries(game.presets).map(([name, values]) => [values, name]), null, optionsFor);
  seatsFor(game.usual);
  optionsFor(game.presets.default);

  const chosen = () => {
    const rules = Object.fromEntries(options.map(([name, control]) => [name, control.chosen()]));
    return { game: game.name, players: players.chosen(), rules };
  };
  const start = async () => {
    const { name } = await call("new", { ...chosen(), seat: seat.chosen(), opponents: rivals.chosen() });
    location.hash = address("game", name);
  };
  const setUp = async () => {
    sessionStorage.table = JSON.stringify((await call("table/start", { ...chosen(), seat: seat.chosen() || 1 })).table);
    location.hash = address("table");
  };
  return element(
    "div",
    {},
    labeled("Players", players),
    seatHolder,
    rivals.shown,
    Object.keys(game.presets).length > 1 && labeled("Rules", presets),
    game.options.length > 0 && element("details", {}, element("summary", {}, "House rules"), optionHolder),
    element(
      "div",
      { className: "moves" },
      button("Start the game", start, { className: "primary" }),
      game.has_table && button("Advice on a real table", setUp),
    ),
  );
}

/**
 * Makes a menu for all the opponents, and folded under it one for each, in the order of their seats.
 * @param {{name: string, label: string, about: string}[]} opponents
 * @returns {{shown: HTMLElement, seat: (count: number) => void, chosen: () => string | string[]}}
 */
function opponentMenus(opponents) {
  const choices = opponents.map(opponent => [opponent, opponent.label]);
  const about = element("p", { className: "aside" }, opponents[0].about);
  const holder = element("div");
  const fold = element("details", {}, element("summary", {}, "Choose each opponent"), holder);
  let singles = [];
  const seat = count => {
    singles = Array.from({ length: count }, () => menu(choices, all.chosen()));
    holder.replaceChildren(...singles.map((single, place) => labeled(`Rival ${place + 1}`, single)));
    fold.hidden = count < 2;
  };
  const all = menu(choices, null, opponent => {
    about.textContent = opponent.about;
    seat(singles.length);
  });
  const chosen = () => (singles.length < 2 ? all.chosen().name : singles.map(single => single.chosen().name));
  return { shown: element("div", {}, labeled("Opponents", all), about, fold), seat, chosen };
}

function controlFor({ choices, about }, value) {
  const words = choice => ({ true: "yes", false: "no" })[choice] ?? String(choice).replaceAll("_", " ");
  const number = element("input", { type: "number", value: value ?? "" });
  number.chosen = () => (number.value === "" ? null : number.valueAsNumber);
  const control = choices.length ? menu(choices.map(choice => [choice, words(choice)]), value) : number;
  return Object.assign(control, { title: about ?? "" });
}

/**
 * A row of the list of saved games. A damaged record has only its name and an `error`.
 * @typedef {{name: string, error?: string, own_name: string, about: string, started: string, result: string, ending: string, has_an_aim: boolean}} SavedGame
 */

/**
 * @param {SavedGame[]} saved
 * @returns {HTMLElement}
 */
function savedGames(saved) {
  if (!saved.length) return element("p", {}, "There are none yet.");
  const list = element("ul", { className: "saved" });
  for (const game of saved) list.append(listed(game));
  const hasFinished = saved.some(game => game.result);
  return element("div", {}, hasFinished && link("Drill your mistakes", address("drill")), list);
}

const DATES = new Intl.DateTimeFormat([], { dateStyle: "medium", timeStyle: "short" });

/**
 * @param {SavedGame} game
 * @returns {HTMLElement}
 */
function listed({ name, error, own_name, about, started, result, ending, has_an_aim }) {
  if (error) return element("li", { className: "aside" }, error);
  const time = Date.parse(started);
  const when = Number.isNaN(time) ? started : DATES.format(time);
  const details = own_name ? `${about}. ${ending} ${when}` : `${ending} ${when}`;
  const canBeReviewed = result && has_an_aim; // alone, with nothing to lose and no aim, there is nothing to judge by
  return element(
    "li",
    {},
    element("span", {}, element("strong", {}, own_name || about), element("small", {}, details)),
    canBeReviewed ? link("Review", address("review", name)) : link(result ? "Open" : "Go on", address("game", name)),
  );
}
