// A game against the bots, with the coach and the log.
/** @import { GameState, Grade, LogEntry, Passage } from "./replies" */
import { BasketPanel } from "./basket.js";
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
  passagesFrom,
  row,
  showDialog,
} from "./elements.js";
import { COMPILING, NoAnswer, call, pause } from "./server.js";
import { checkbox, settings } from "./settings.js";

const TURN_SHOWN = 700; // milliseconds for which a turn stays before a rival's next
const NEWS_SHOWN = 2600;
const TRIES = 3; // at a rival's turn, before the person is asked
const THE_COACH = {
  heading: "The coach",
  text:
    "It has a judge play each move out many times, with the program master going on in your seat, so its chances are " +
    "those of a very strong player. A slip loses a little, and a mistake loses over 7 wins in 100.",
};
const THINKING = "The coach is playing the moves out.";

/** @typedef {{words: string, moves: string[], isConfirmed: boolean}} Intended A move, with any basket that is filled for it. */

/** @param {HTMLElement} main @param {string} name */
export async function playScreen(main, name) {
  const { state, rules } = await call("open", { name }, COMPILING);
  await new Game(main, name, state, rules).begin();
}

class Game {
  /** @type {Board} */
  #board = new Board(move =>
    this.#alone(() => this.#play({ words: move.words, moves: [move.name], isConfirmed: false })),
  );
  #basket = new BasketPanel(this.#board);
  #remarks = new Remarks();
  #log = element("ol", { className: "log", ariaLabel: "What has been played, the latest first" });
  #latest = element("p", { className: "latest", ariaLive: "polite" });
  #news = element("p", { className: "news", role: "status" });
  #ending = element("div");
  #hint = button("Hint", () => this.#askCoach(null));
  #undo = button("Undo", () => this.#takeBack(), {
    title: "Ctrl+Z, or U. Not past a card that was turned up, or a rival's move.",
  });
  #leave = button("Leave the game…", () => this.#offerToLeave());
  #isBusy = false;
  #rivalsTurns = 0; // numbers each stretch of the rivals' turns, so that an earlier one knows to stop

  /** @param {HTMLElement} main @param {string} name @param {GameState} state @param {Passage[]} rules */
  constructor(main, name, state, rules) {
    this.main = main;
    this.name = name;
    this.state = state;
    this.rules = rules;
  }

  async begin() {
    const { state, rules } = this;
    const howToPlay = () => showDialog("How to play", passagesFrom([...rules, THE_COACH]), [button("Close", () => {})]);
    const coach = checkbox("coach", "Coach", () => {
      this.#remarks.say();
      this.#showButtons();
    });
    layOut(
      this.main,
      [this.#news, this.#ending, this.#board.picture],
      [
        this.#latest,
        this.#board.controls,
        this.#basket.box,
        this.#remarks.box,
        row(this.#hint, this.#undo, rules.length > 0 && button("How to play", howToPlay)),
      ],
      [
        aside(`${state.title} ${state.goal}`),
        row(state.has_coach && coach, checkbox("paced", "Show each rival's turn slowly")),
        this.#log,
        this.#leave,
      ],
    );
    onKeys(this.main, event => {
      const isUndo = event.ctrlKey || event.metaKey ? event.key === "z" : event.key === "u";
      if (isUndo) this.#takeBack();
    });
    this.#show(state);
    await this.#letRivalsPlay();
  }

  /** Does one thing at a time. @param {() => Promise<unknown>} work */
  async #alone(work) {
    if (this.#isBusy) return;
    this.#isBusy = true;
    try {
      await work();
    } finally {
      this.#isBusy = false;
    }
    await this.#letRivalsPlay();
  }

  /** @param {GameState} state @param {number} mover The seat whose move has led here, if any. */
  #show(state, mover = 0) {
    const known = this.#log.children.length;
    this.state = state;
    fill(this.#latest, state.log.slice(-1).flatMap(entryFrom));
    this.#showPosition(state.screen.picture, mover);
    while (this.#log.children.length > state.log_start) this.#log.firstChild?.remove();
    for (const entry of state.log)
      this.#log.prepend(element("li", { className: `seat-${entry.seat}` }, entryFrom(entry)));
    const news = state.log.slice(known - state.log_start).findLast(entry => entry.seat === 0);
    if (mover && news && !state.ending && !state.is_handed_over) this.#announce(news.words);
    if (state.was_behind) this.#remarks.say("", "This game has gone on meanwhile. Here is where it stands.");
    if (state.ending) this.#showEnding(state.ending.headline, state.ending.html);
  }

  /** @param {string} picture */
  #showPosition(picture, mover = 0) {
    const { screen, basket, traces, waiting, ending } = this.state;
    this.#basket.close();
    this.#showButtons();
    this.#board.show({ ...screen, picture, prompt: waiting || ending?.headline || screen.prompt }, traces, mover);
    const confirm = (/** @type {string[]} */ moves) =>
      this.#alone(() => this.#play({ words: "That", moves, isConfirmed: true }));
    if (basket) this.#basket.open(basket, confirm, null);
  }

  #showButtons() {
    const { has_coach, screen, basket, can_undo, ending, is_handed_over } = this.state;
    this.#hint.hidden = !(has_coach && settings.coach) || Boolean(ending);
    this.#hint.disabled = screen.moves.length + (basket?.fillings.length ?? 0) < 2;
    Object.assign(this.#undo, { disabled: !can_undo, hidden: Boolean(ending) });
    this.#leave.hidden = Boolean(ending) || is_handed_over;
  }

  /** @param {string} words */
  #announce(words) {
    fill(this.#news, words);
    setTimeout(() => this.#news.textContent === words && fill(this.#news), NEWS_SHOWN);
  }

  /** @param {string} headline @param {string} html */
  #showEnding(headline, html) {
    this.#remarks.say();
    const review = this.state.has_coach && link("Review this game", address("review", this.name), "button primary");
    const onward = row(review, link("New game", address()));
    fill(this.#ending, element("div", { className: "scores" }, element("h1", {}, headline), fromServer("", html)));
    this.#board.controls.append(onward);
    onward.querySelector("a")?.focus({ preventScroll: true });
    this.#ending.scrollIntoView({ block: "nearest" });
  }

  /** A pause at the start leaves a moment to undo the move that ended the turn. */
  async #letRivalsPlay() {
    const stretch = ++this.#rivalsTurns;
    const isOn = () => Boolean(this.state.waiting) && this.main.isConnected && stretch === this.#rivalsTurns;
    for (let failures = 0; isOn(); ) {
      if (settings.paced && !this.state.is_handed_over)
        await pause(this.#news.textContent ? NEWS_SHOWN / 2 : TURN_SHOWN);
      if (!isOn()) return;
      const { version, mover } = this.state;
      try {
        const state = await call("reply", { name: this.name, version });
        if (stretch === this.#rivalsTurns) this.#show({ ...state, was_behind: state.was_behind && !failures }, mover);
        failures = 0;
      } catch (error) {
        if (!(error instanceof NoAnswer) || ++failures === TRIES) {
          this.#remarks.say(
            "slip",
            element("p", {}, "The game could not go on."),
            button("Try again", () => this.#tryAgain()),
          );
          throw error;
        }
        await pause(TURN_SHOWN);
      }
    }
  }

  #tryAgain() {
    this.#remarks.say();
    return this.#letRivalsPlay();
  }

  /** @param {Intended} intended @returns {Promise<void>} */
  async #play(intended, insist = false) {
    const { version, at, seat } = this.state;
    const { moves, isConfirmed } = intended;
    const reply = await call("move", {
      name: this.name,
      version,
      moves,
      coach: settings.coach,
      insist,
      is_confirmed: isConfirmed,
    });
    if (reply.doubt) return this.#offerSecondThoughts(intended, reply.doubt);
    this.#remarks.say();
    if (reply.basket) {
      this.#basket.close();
      this.#board.show({ ...this.state.screen, moves: [], prompt: `${intended.words}.` }, this.state.traces);
      const confirm = (/** @type {string[]} */ filled) =>
        this.#alone(() => this.#play({ ...intended, moves: filled, isConfirmed: true }, true));
      return this.#basket.open(reply.basket, confirm, () => this.#showPosition(this.state.screen.picture));
    }
    if (reply.grade) this.#remarkOn(intended.words, at, reply.grade);
    if (reply.state) this.#show(reply.state, seat);
  }

  #takeBack() {
    if (!this.state.can_undo) return;
    return this.#alone(async () => {
      this.#rivalsTurns++;
      const state = await call("undo", { name: this.name, version: this.state.version });
      this.#remarks.say();
      this.#show(state);
      this.#board.focus();
    });
  }

  /**
   * Tells the verdict on a move that has been played. Its reason takes a moment to find, so it waits to be asked for.
   * @param {string} words
   * @param {number} number The move's place in the record.
   * @param {Grade} grade
   */
  #remarkOn(words, number, grade) {
    const why = button("Why?", async () => {
      const reply = await call("hint", { name: this.name, number, instead_of: null }, THINKING);
      this.#remarks.say(grade.band, hintFrom(reply, "Better: "));
      this.#board.focus();
    });
    const told = words === "That" ? grade.text : `You played: ${words}. ${grade.text}`;
    this.#remarks.say(grade.band, element("p", {}, told), grade.band !== "right" && why);
  }

  /** @param {Intended} intended @param {string} cost What it loses, in words. */
  #offerSecondThoughts(intended, cost) {
    this.#showPosition(this.state.screen.picture);
    const thinkAgain = () => {
      this.#remarks.say();
      this.#board.focus();
    };
    const again = button("Think again", thinkAgain, { className: "primary" });
    const why = button("Tell me why", () => this.#askCoach(intended));
    const anyway = button("Play it anyway", () => this.#alone(() => this.#play(intended, true)));
    this.#remarks.say(
      "mistake",
      element("p", {}, `${intended.words}? The coach calls it a mistake: it costs you ${cost}.`),
      row(again, why, anyway),
    );
    again.focus();
  }

  /** It holds nothing up: a move that is made meanwhile goes ahead, and the hint is dropped. @param {Intended | null} mine */
  async #askCoach(mine) {
    const { version, at, screen } = this.state;
    const reply = await call("hint", { name: this.name, number: at, instead_of: mine?.moves[0] ?? null }, THINKING);
    if (version !== this.state.version || this.#isBusy) return;
    this.#showPosition(reply.picture);
    const best = screen.moves.find(move => move.name === reply.moves[0]);
    const hinted = { words: best?.words ?? "That", moves: reply.moves, isConfirmed: true };
    const follow = button("Play the hint", () => this.#alone(() => this.#play(hinted, true)));
    const anyway = mine && button("Play mine anyway", () => this.#alone(() => this.#play(mine, true)));
    this.#remarks.say("hint", hintFrom(reply, mine ? "Better: " : "Best: "), row(follow, anyway));
    follow.focus();
    this.#board.reveal(best);
  }

  #offerToLeave() {
    const leave = (/** @type {boolean} */ resigns) =>
      this.#alone(async () => {
        this.#rivalsTurns++;
        this.#remarks.say();
        this.#show(await call("leave", { name: this.name, resigns }));
      });
    const text =
      "You can let a bot finish, or resign, and still review your own moves. To go on later, just close the page: the game is saved.";
    const choices = [
      button("Let a bot finish for me", () => leave(false)),
      button("Resign", () => leave(true)),
      button("Keep playing", () => {}),
    ];
    showDialog("Leave the game?", [element("p", {}, text)], choices);
  }
}

/** @param {LogEntry} entry */
const entryFrom = ({ who, words }) => (who ? [element("strong", {}, `${who}: `), words] : [element("em", {}, words)]);
