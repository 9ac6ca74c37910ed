// Trying a past decision again: one from a review, or all of one's mistakes in turn.
import { Board } from "./board.js";
import { address, button, element, hintFrom, link, remarks } from "./elements.js";
import { call, callUntilDone, COMPILING } from "./server.js";

export function retryScreen(main, name, number) {
  return tryAgain(main, "Find a better move", { name, number: +number }, link("Back to the review", address("review", name)));
}

export async function drillScreen(main) {
  const drill = await callUntilDone(main, "Looking through your games", "drill");
  const show = place => {
    const count = drill.positions.length;
    if (place < count) {
      return tryAgain(main, `Mistake ${place + 1} of ${count}`, drill.positions[place], button("Next", () => show(place + 1)));
    }
    const words = count ? "That was the last of them." : "There is none yet. A reviewed game's mistakes come here.";
    const older = drill.unreviewed > 0 && [
      element("p", {}, `Older games that have not been reviewed yet: ${drill.unreviewed.toLocaleString()}.`),
      button("Review more of them", () => drillScreen(main)),
    ];
    main.className = "";
    main.replaceChildren(element("div", {}, element("h1", {}, "Your mistakes"), element("p", {}, words), older, link("New game", address())));
  };
  if (drill) await show(0);
}

async function tryAgain(main, heading, decision, onward) {
  const ask = values => call("retry", { ...decision, move: null, is_told: false, ...values }, COMPILING);
  const position = await ask();
  const [said, say] = remarks();
  const board = new Board(async move => {
    const { grade } = await ask({ move: move.name });
    board.show(position);
    say(grade.band, `${move.words}. ${grade.text}${grade.band === "right" ? "" : " Try another."}`);
    if (grade.band === "right") onward.focus();
  });
  const tell = button("Show the answer", async () => {
    const reply = await ask({ is_told: true });
    board.show({ ...position, picture: reply.picture });
    say("hint", hintFrom(reply));
  });
  const buttons = element("div", { className: "moves" }, tell, onward);
  const actions = element("div", { className: "card actions" }, element("h2", {}, heading), board.controls, said, buttons);
  main.className = "table";
  main.replaceChildren(board.picture, element("aside", {}, actions, element("p", { className: "aside" }, position.title)));
  board.show(position);
}
