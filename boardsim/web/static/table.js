// A real table: its form, everyone's moves, and advice. The server saves it after every change.
/** @import { MoveRow, TableScreen } from "./replies" */
/** @import { Place } from "./table_form.js" */
import { Board } from "./board.js";
import {
  Remarks,
  address,
  button,
  card,
  download,
  element,
  fill,
  fromServer,
  labeled,
  menu,
  numberChoices,
  oneTo,
  row,
} from "./elements.js";
import { COMPILING, call, showError } from "./server.js";
import { changed, sectionsOf } from "./table_form.js";

const THINKING = "Simulating the moves. That takes a few seconds, and longer the first time, while it compiles.";
let noteOnOpening = "";

/** Returns a button that opens a position file as a new table. */
export function openTableFile() {
  const picker = element("input", { type: "file", accept: ".toml", hidden: true });
  picker.onchange = async () => {
    const file = picker.files?.[0];
    if (!file) return;
    const bytes = new Uint8Array(await file.slice(0, 100_001).arrayBuffer()); // past that, the server refuses it anyway
    picker.value = "";
    const content = btoa(Array.from(bytes, byte => String.fromCharCode(byte)).join(""));
    const { name, note } = await call("table/open", { name: file.name, content }, COMPILING);
    noteOnOpening = note;
    location.hash = address("table", name);
  };
  return [button("Open a file", () => picker.click()), picker];
}

/** @param {HTMLElement} main @param {string} name */
export async function tableScreen(main, name) {
  let shown = { ...(await call("table/show", { name }, COMPILING)), note: noteOnOpening };
  noteOnOpening = "";
  let changes = Promise.resolve();

  const board = new Board(move => play(move.name, move.words, []));
  const form = element("div", { className: "form" });
  const seats = card();
  const rivalsMoves = element("div", { className: "rivals-moves" });
  const remarks = new Remarks();
  const advise = button("Get advice", askAdvice, { className: "primary" });
  const save = button("Save as a file", () => changes.then(async () => download(await call("table/file", { name }))));
  const undo = button("Undo", () => inTurn(async () => show(await call("table/undo", { name }))));

  /** @param {TableScreen} next */
  function show(next) {
    shown = next;
    const { seat, mover, players, problem, note } = next;
    const focused = document.activeElement instanceof HTMLElement && document.activeElement.dataset.place;
    fill(form, sectionsOf(next.rows, press));
    if (focused)
      /** @type {HTMLElement | null} */ (form.querySelector(`[data-place="${CSS.escape(focused)}"]`))?.focus({
        preventScroll: true,
      });
    const reseat = (/** @type {number} */ seat, /** @type {number} */ mover) =>
      inTurn(async () => show(await call("table/seat", { name, seat, mover })));
    const movers = oneTo(players).map(value => ({ value, words: value === seat ? "yours" : `seat ${value}'s` }));
    fill(
      seats,
      labeled(
        "Your seat",
        menu(numberChoices(oneTo(players)), seat, chosen => reseat(chosen, mover)),
      ),
      labeled(
        "Whose turn",
        menu(movers, mover, chosen => reseat(seat, chosen)),
      ),
    );
    board.show({
      ...next.screen,
      prompt: next.screen.prompt && mover === seat ? `Your turn. ${next.screen.prompt}` : next.screen.prompt,
    });
    fill(rivalsMoves, next.move_rows.map(moveRow));
    remarks.say(problem ? "slip" : "", `${note} ${problem}`.trim());
    advise.disabled = Boolean(problem) || mover !== seat;
    save.disabled = Boolean(problem);
    undo.disabled = !next.can_undo;
  }

  /** @param {MoveRow} offered */
  function moveRow({ heading, moves }) {
    const buttons = moves.map(({ value, words }) => {
      const told = heading ? `${heading}: ${words}` : words;
      const made = button(words, () => play(value, told, []), { ariaLabel: told });
      made.dataset.move = value;
      return made;
    });
    return element(
      "div",
      { className: heading ? "row" : "" },
      heading && element("span", {}, heading),
      element("div", { className: "chips" }, buttons),
    );
  }

  /** Lets quick clicks wait their turn. @param {() => Promise<unknown>} change */
  function inTurn(change) {
    form.ariaBusy = "true";
    const done = changes.then(change).then(
      () => {},
      error => showError(error.message),
    );
    changes = done;
    done.then(() => changes === done && Object.assign(form, { ariaBusy: "false" }));
  }

  /** A button's value is for the table that it was drawn for, so one that has waited takes its successor's. @param {Place} place */
  function press(place) {
    inTurn(async () => {
      const found = shown.rows.find(row => row.section === place.section && row.label === place.label);
      const pressed = found?.[place.among].find(offered => offered.label === place.name);
      if (pressed) show(await call("table/edit", { name, table: changed(shown.table, pressed) }, COMPILING));
    });
  }

  /** @param {string} move @param {string} words @param {string[]} came The cards that it has turned up so far. */
  function play(move, words, came) {
    const clickedAt = shown;
    inTurn(async () => {
      if (shown !== clickedAt) return;
      const reply = await call("table/move", { name, move, came }, COMPILING);
      if (!("question" in reply)) return show(reply);
      const cards = reply.cards.map(offered =>
        button(offered.words, () => play(move, words, [...came, offered.value])),
      );
      board.show({ picture: shown.screen.picture, prompt: `${words}.`, moves: [] });
      fill(rivalsMoves);
      remarks.say(
        "hint",
        element("p", {}, reply.question),
        element("div", { className: "chips" }, cards),
        button("Cancel", () => show(shown)),
      );
      cards[0].focus();
    });
  }

  async function askAdvice() {
    await changes;
    const asked = shown;
    advise.disabled = true;
    const reply = await call("table/advice", { name }, THINKING).finally(
      () => shown === asked && Object.assign(advise, { disabled: false }),
    );
    if (asked !== shown) return;
    board.show({ ...shown.screen, picture: reply.picture });
    const best = shown.screen.moves.find(move => move.name === reply.best);
    const more = element("details", {}, element("summary", {}, "The other moves"), fromServer("wide", reply.more));
    const follow = best && button("Play the advised move", () => play(best.name, best.words, []));
    remarks.say(
      "hint",
      fromServer("advice", reply.html),
      best?.note && element("p", {}, `${best.words}: ${best.note}.`),
      follow,
      more,
    );
  }

  main.className = "real";
  fill(
    main,
    element(
      "aside",
      {},
      card(board.controls, rivalsMoves, remarks.box, row(advise, undo, save, openTableFile())),
      card(board.picture),
    ),
    element("div", {}, element("h1", {}, "A real table"), seats, form),
  );
  form.ariaBusy = "false";
  show(shown);
}
