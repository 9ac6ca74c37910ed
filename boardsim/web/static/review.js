// The review of one game: one board, a list of the moves, and a graph.
/** @import { Step } from "./replies" */
import { Board, layOut } from "./board.js";
import {
  Remarks,
  address,
  aside,
  button,
  element,
  fill,
  fromServer,
  hintFrom,
  link,
  onKeys,
  repeating,
  row,
} from "./elements.js";
import { graphOf } from "./graph.js";
import { call, callUntilDone } from "./server.js";

const MARKS = { "": "", find: "good find", best: "best", right: "right", slip: "slip", mistake: "mistake" };

/** @param {HTMLElement} main @param {string} name @param {string} [startAt] The number of the move to begin with. */
export async function reviewScreen(main, name, startAt) {
  const review = await callUntilDone(main, "Reviewing your game", "review", { name });
  if (!review) return;
  const { steps } = review;
  const board = new Board(() => {});
  const remarks = new Remarks();
  const { graph, moveTo } = graphOf(review, goTo);
  const rows = steps.map((step, place) => rowFor(step, () => goTo(place)));
  const list = element(
    "ol",
    { className: "log steps", ariaLabel: "The moves" },
    rows.map(made => element("li", {}, made)),
  );
  let current = 0;

  /** @param {number} wanted */
  async function goTo(wanted) {
    const place = Math.max(0, Math.min(wanted, steps.length - 1));
    const step = steps[place];
    rows[current].ariaCurrent = null;
    rows[place].ariaCurrent = "step";
    list.scrollTop = rows[place].offsetTop - list.offsetTop - list.clientHeight / 2;
    current = place;
    moveTo(step);
    const screen = await call("review/position", { name, number: step.number, is_marked: step.mark !== "" });
    if (current !== place) return;
    board.show(screen);
    const isFaulted = step.mark === "slip" || step.mark === "mistake";
    remarks.say(
      step.mark,
      captionFor(step, review?.prospect ?? ""),
      row(
        isFaulted && link("Find a better move", address("mistakes", name, step.number)),
        isFaulted && button("Show it", () => tell(step)),
        place < steps.length - 1 && button("Play on from here", () => playOn(step), { className: "quiet" }),
      ),
    );
  }

  /** @param {Step} step */
  async function tell(step) {
    const reply = await call(
      "hint",
      { name, number: step.number, instead_of: null },
      "The coach is playing the moves out.",
    );
    if (steps[current] !== step) return;
    board.show({ picture: reply.picture, prompt: "", moves: [] });
    remarks.say("hint", hintFrom(reply, "Better: "));
    next.focus();
  }

  /** @param {Step} step */
  async function playOn(step) {
    location.hash = address("game", (await call("play_on", { name, number: step.number })).name);
  }

  const next = repeating(button("Next ▸", () => goTo(current + 1)));
  const learn =
    review.mistakes.length > 0 && link("Learn from your mistakes", address("mistakes", name), "button primary");
  const above = element("div", { className: "overview" });
  fill(above, fromServer("summary", review.html), graph);
  layOut(
    main,
    [above, board.picture],
    [row(repeating(button("◂ Back", () => goTo(current - 1))), next, learn), remarks.box],
    [
      list,
      aside(`The arrow keys step through the game. To print this, run boardsim review on ${review.file}`),
      link("Your weaknesses", address("progress", review.game)),
    ],
  );
  main.classList.add("review");
  onKeys(main, event => {
    const places = { ArrowLeft: current - 1, ArrowRight: current + 1, Home: 0, End: steps.length - 1 };
    const place = Object.entries(places).find(([key]) => key === event.key)?.[1];
    if (place === undefined) return;
    event.preventDefault();
    goTo(place);
  });
  await goTo(steps.findIndex(step => step.mark !== "" && (startAt === undefined || step.number === Number(startAt))));
}

/** @param {Step} step @param {() => unknown} pick */
function rowFor({ who, words, mark, turn }, pick) {
  const made = button("", pick, { className: mark || "others" });
  fill(
    made,
    element("span", {}, mark ? `${turn}. ${words}` : [who && `${who}: `, words]),
    mark && element("strong", {}, MARKS[mark]),
  );
  return made;
}

/** @param {Step} step @param {string} prospect */
function captionFor({ who, words, mark, turn, verdict, chance_words }, prospect) {
  if (!mark) return [element("p", {}, who && element("strong", {}, `${who}: `), words)];
  return [
    element("p", {}, element("strong", {}, `Your turn ${turn}: ${words}. `), verdict),
    aside(`After it, the ${prospect} of a strong player in your seat is ${chance_words}.`),
  ];
}
