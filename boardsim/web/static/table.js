// A real table. The page holds the keys of its position file, and each button of the form sets one of them.
import { Board } from "./board.js";
import { button, element, fromServer, menu, remarks } from "./elements.js";
import { call, COMPILING, showError } from "./server.js";

const THINKING = "Simulating the moves. That takes a few seconds, and longer the first time, while it compiles.";

export async function tableScreen(main) {
  let table = JSON.parse(sessionStorage.table ?? "null");
  let shown = { problem: "Open a position file, or choose a game on the first screen." };
  let edits = Promise.resolve();
  const earlier = [];

  const board = new Board(move => play(move, []));
  const form = element("div", { className: "form" });
  const [said, say] = remarks();
  const advise = button("Get advice", askAdvice, { className: "primary" });
  const follow = button("Play the advised move", null);
  const save = button("Save as a file", download);
  const undo = button("Undo", () => load(earlier.pop()));
  const picker = element("input", { type: "file", accept: ".toml", hidden: true, onchange: open });

  function show(next, isNew = true) {
    if (isNew && table) earlier.push(table);
    shown = next;
    table = next.table ?? null;
    sessionStorage.table = JSON.stringify(table);
    const focused = document.activeElement.dataset.place;
    form.replaceChildren(...sectionsOf(next.rows ?? [], set));
    if (focused) form.querySelector(`[data-place="${CSS.escape(focused)}"]`)?.focus({ preventScroll: true });
    const moves = next.note ? [] : (next.moves ?? []);
    board.show({ picture: "", ...next, moves, prompt: moves.length ? `You can play on here. ${next.prompt}` : "" });
    follow.hidden = true;
    say(next.problem ? "slip" : "", next.note ?? "", next.note && next.problem ? " " : "", next.problem);
    advise.disabled = save.disabled = Boolean(next.problem);
    undo.disabled = !earlier.length;
    form.ariaBusy = "false";
  }

  const load = async next => show(await call("table/show", { table: next }, COMPILING), false);

  // A button's value is for the table that it was drawn for. Quick clicks wait their turn, and take its successor's.
  function set(place) {
    form.ariaBusy = "true";
    const edit = edits.then(async () => {
      const row = shown.rows.find(each => each.section === place.section && each.label === place.label);
      const pressed = row?.[place.among].find(each => each.label === place.name);
      if (!pressed) return void (form.ariaBusy = "false");
      show(await call("table/show", { table: changed(table, pressed) }, COMPILING));
    });
    edits = edit.catch(error => showError(error.message));
  }

  async function play(move, came) {
    const reply = await call("table/move", { table, move: move.name, came });
    if (!reply.question) return show(reply);
    const cards = reply.cards.map(([card, words]) => button(words, () => play(move, [...came, card])));
    board.show({ picture: shown.picture, prompt: `${move.words}.` });
    say("hint", element("p", {}, reply.question), element("div", { className: "chips" }, cards), button("Cancel", () => show(shown, false)));
    follow.hidden = true;
    cards[0].focus();
  }

  async function askAdvice() {
    await edits;
    const asked = table;
    advise.disabled = true;
    const reply = await call("table/advice", { table }, THINKING).finally(() => (advise.disabled = Boolean(shown.problem)));
    if (asked !== table) return;
    board.show({ ...shown, picture: reply.picture, prompt: "" });
    const best = shown.moves.find(move => move.name === reply.best);
    const more = element("details", {}, element("summary", {}, "The other moves"), fromServer("wide", reply.more));
    const price = best?.note ? element("p", {}, `${best.words}: ${best.note}.`) : "";
    say("hint", fromServer("advice", reply.advice), price, more);
    Object.assign(follow, { hidden: !best, onclick: () => play(best, []) });
  }

  async function download() {
    await edits;
    const { name, text } = await call("table/file", { table });
    const href = URL.createObjectURL(new Blob([text], { type: "application/toml" }));
    element("a", { href, download: name }).click();
    URL.revokeObjectURL(href);
  }

  async function open() {
    const [file] = picker.files;
    const bytes = new Uint8Array(await file.slice(0, 100_001).arrayBuffer()); // past that, the server refuses it anyway
    picker.value = "";
    const content = btoa(Array.from(bytes, byte => String.fromCharCode(byte)).join(""));
    show(await call("table/open", { name: file.name, content }, COMPILING));
  }

  const buttons = element("div", { className: "moves" }, advise, follow, undo, save, button("Open a file", () => picker.click()), picker);
  main.className = "real";
  main.append(
    element("div", {}, element("h1", {}, "A real table"), form),
    element("aside", {}, element("div", { className: "card actions" }, said, buttons), element("div", { className: "card" }, board.controls, board.picture)),
  );
  if (table) await load(table);
  else show(shown, false);
}

function changed(table, { key, value }) {
  if (!key.length) return value;
  const next = structuredClone(table);
  const holder = key.slice(0, -1).reduce((inside, step) => inside[step], next);
  if (value === null) delete holder[key.at(-1)];
  else holder[key.at(-1)] = value;
  return next;
}

function sectionsOf(rows, set) {
  return [...Map.groupBy(rows, row => row.section)].map(([heading, rows]) =>
    element("section", { className: "card", ariaLabel: heading }, element("h2", {}, heading), rows.map(row => rowOf(row, set))),
  );
}

function rowOf({ section, label, buttons, shown, choices, columns }, set) {
  const placed = (control, name) => ((control.dataset.place = `${section}/${label}/${name}`), control);
  const press = (among, each) => set({ section, label, among, name: each.label });
  const chip = among => each =>
    each.label
      ? placed(button(each.label, () => press(among, each), { ariaLabel: each.name || null, ariaPressed: each.is_on }), each.label)
      : element("span");
  const controls = buttons.map(chip("buttons"));
  if (choices.length && !columns) {
    const options = [...(shown ? [] : [[null, "Add…"]]), ...choices.map(each => [each, each.label])];
    const list = menu(options, choices.find(each => each.is_on) ?? null, each => each && press("choices", each));
    list.ariaLabel = label;
    controls.splice(shown ? 1 : controls.length, 0, placed(list, "list"));
  }
  const grid = columns > 0 && choices.length > 0 && element("div", { className: "chips adding" }, choices.map(chip("choices")));
  if (grid) grid.style.setProperty("--columns", columns);
  const name = element("span", {}, label);
  return element("div", { className: "row", role: "group", ariaLabel: label }, name, element("div", { className: "chips" }, controls), grid);
}
