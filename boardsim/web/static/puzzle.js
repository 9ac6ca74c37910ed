// Trying a decision again. Its answer stays hidden until one has tried.
import { Board, layOut } from "./board.js";
import { Remarks, address, aside, button, card, element, fill, hintFrom, link, row } from "./elements.js";
import { COMPILING, call, callUntilDone } from "./server.js";

/**
 * Goes through a game's mistakes, the costliest first; or else offers just the decision that has this `number`.
 * @param {HTMLElement} main
 * @param {string} name
 * @param {string} [number]
 */
export async function mistakesScreen(main, name, number) {
  if (number !== undefined) {
    const back = link("Back to the review", address("review", name, number));
    return showPuzzle(main, "Find a better move", { name, number: Number(number) }, back);
  }
  const review = await callUntilDone(main, "Reviewing your game", "review", { name });
  if (!review) return;
  const { mistakes, game } = review;
  /** @param {number} place @returns {Promise<void> | void} */
  const show = place => {
    if (place < mistakes.length) {
      const heading = `Mistake ${place + 1} of ${mistakes.length}`;
      return showPuzzle(
        main,
        heading,
        { name, number: mistakes[place] },
        button("Next", () => show(place + 1)),
      );
    }
    const onward = row(
      link("Back to the review", address("review", name)),
      link("Go on to the drill", address("drill", game)),
    );
    main.className = "";
    fill(main, card(element("h1", {}, "That was the last of them"), onward));
  };
  await show(0);
}

/**
 * @param {HTMLElement} main
 * @param {string} heading
 * @param {{name: string, number: number}} decision
 * @param {HTMLElement} onward
 * @param {{onTried?: (isSolved: boolean) => unknown, further?: HTMLElement[]}} more
 */
export async function showPuzzle(main, heading, decision, onward, { onTried, further = [] } = {}) {
  const { screen, title, played } = await call("puzzle", decision, COMPILING);
  const remarks = new Remarks();
  const board = new Board(async move => {
    const grade = await call("grade", { ...decision, move: move.name }, "The coach is playing the moves out.");
    const isSolved = grade.band === "right";
    board.show(screen);
    remarks.say(grade.band, `${move.words}. ${grade.text}${isSolved ? "" : " Try another."}`);
    tell.hidden = false;
    if (isSolved) onward.focus();
    await onTried?.(isSolved);
  });
  const showAnswer = async () => {
    const reply = await call("hint", { ...decision, instead_of: null }, "The coach is playing the moves out.");
    board.show({ ...screen, picture: reply.picture });
    remarks.say("hint", hintFrom(reply));
    onward.focus();
    board.reveal(screen.moves.find(move => move.name === reply.moves[0]));
  };
  const tell = button("Show the answer", showAnswer, { hidden: true });
  const task = element("p", {}, played ? `You chose to ${played}. What is better?` : "What is the best move?");
  layOut(
    main,
    [board.picture],
    [element("h2", {}, heading), task, board.controls, remarks.box, row(tell, onward)],
    [...further, aside(title)],
  );
  board.show(screen);
}
