// A game against the bots, with the coach and the log.
import { Board } from "./board.js";
import { address, button, element, fromServer, hintFrom, link, remarks, setting } from "./elements.js";
import { call, COMPILING, pause } from "./server.js";

const TURN_SHOWN = 700; // milliseconds for which a rival's turn stays before the next
const THINKING = "The coach is playing the moves out.";

export async function playScreen(main, name) {
  let state = await call("open", { name }, COMPILING);
  let isBusy = false;

  // One thing at a time, so that a double click makes one move.
  const alone = work => async (...values) => {
    if (isBusy) return;
    isBusy = true;
    try {
      await work(...values);
    } finally {
      isBusy = false;
    }
  };

  const board = new Board(alone(move => play(move, false)));
  const [said, say] = remarks();
  const hint = button("Hint", alone(() => askCoach(null)));
  const coach = setting("coach", "Coach", () => {
    say();
    show(state);
  });
  const paced = setting("paced", "Pause after each rival");
  const log = element("ol", { className: "log", ariaLabel: "What has been played, the latest first" });
  const latest = element("p", { className: "latest", ariaLive: "polite" });

  function show(next) {
    state = next;
    board.show({ ...state, prompt: state.waiting || state.prompt || state.ending.headline });
    hint.hidden = !(state.has_coach && coach.isOn() && state.moves.length > 1);
    coach.hidden = !state.has_coach;
    const entry = ({ who, words }) => (who ? [element("strong", {}, `${who}: `), words] : [element("em", {}, words)]);
    while (log.children.length > state.log_start) log.firstChild.remove();
    for (const each of state.log) log.prepend(element("li", {}, entry(each)));
    latest.replaceChildren(...state.log.slice(-1).flatMap(entry));
    if (state.was_behind) say("", "This game has gone on in another tab. Here is where it stands.");
    if (state.ending) {
      say();
      const review = state.has_coach && link("Review this game", address("review", name), "button primary");
      const onward = element("div", { className: "moves" }, review, link("New game", address()));
      board.picture.prepend(fromServer("scores", state.ending.scores));
      board.controls.append(onward);
      onward.firstChild.focus({ preventScroll: true });
      scrollTo(0, 0);
    }
  }

  async function letRivalsPlay() {
    while (state.waiting && main.isConnected) {
      show(await call("reply", { name, at: state.at }));
      if (state.waiting && paced.isOn()) await pause(TURN_SHOWN);
    }
  }

  async function play(move, insist) {
    const number = state.at;
    const reply = await call("move", { name, at: number, move: move.name, coach: coach.isOn(), insist });
    if (reply.doubt) return offerSecondThoughts(move, reply.cost);
    if (reply.grade) remarkOn(move, number, reply.grade);
    else say();
    show(reply);
    await letRivalsPlay();
  }

  /**
   * Tells the verdict on a move that has been played. Its reason takes a moment to find, so it waits to be asked for.
   * @param {{words: string}} move
   * @param {number} number The move's place in the record.
   * @param {{band: string, text: string}} grade
   */
  function remarkOn(move, number, grade) {
    const told = element("p", {}, `You played: ${move.words}. ${grade.text}`);
    const why = button("Why?", async () => {
      const reply = await call("retry", { name, number, move: null, is_told: true }, THINKING);
      say(grade.band, hintFrom({ ...reply, hint: `Better: ${reply.hint}` }));
    });
    say(grade.band, told, grade.band !== "right" && why);
  }

  /**
   * @param {{name: string, words: string}} move
   * @param {string} cost What it loses, in words.
   */
  function offerSecondThoughts(move, cost) {
    board.show(state);
    const again = button("Think again", () => (say(), board.focus()), { className: "primary" });
    const others = [button("Tell me why", alone(() => askCoach(move))), button("Play it anyway", alone(() => play(move, true)))];
    say("mistake", element("p", {}, `${move.words}? That is a costly mistake: ${cost}.`), element("div", { className: "moves" }, again, others));
    again.focus();
  }

  async function askCoach(move) {
    const reply = await call("hint", { name, at: state.at, instead_of: move?.name ?? null }, THINKING);
    if (reply.was_behind) return show(reply), letRivalsPlay();
    board.show({ ...state, picture: reply.picture });
    const best = state.moves.find(each => each.name === reply.best);
    const follow = button("Play the hint", alone(() => play(best, true)));
    const anyway = move && button("Play mine anyway", alone(() => play(move, true)));
    say("hint", hintFrom(reply), element("div", { className: "moves" }, follow, anyway));
  }

  main.className = "table";
  main.append(
    board.picture,
    element(
      "aside",
      {},
      element("div", { className: "card actions" }, latest, board.controls, said, hint),
      element("div", { className: "card" }, element("p", { className: "aside" }, state.title), coach, paced, log),
    ),
  );
  show(state);
  await alone(letRivalsPlay)();
}
