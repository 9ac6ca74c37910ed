// The form that describes a table: the players, the opponents and the rules. What is chosen is kept.
/** @import { GameChoices, OpponentChoice, OptionChoice, TableChoice } from "./replies" */
import { aside, element, fill, labeled, menu, numberChoices, oneTo } from "./elements.js";
import { changeSettings, settings } from "./settings.js";

/** Returns what was chosen last for a game, as far as that can still be chosen. @param {GameChoices} game @returns {TableChoice} */
export function lastChoice(game) {
  const kept = settings.tables[game.name];
  const players = game.players.includes(kept?.players) ? kept.players : game.usual;
  const opponents = kept?.opponents.filter(name => game.opponents.some(opponent => opponent.name === name)) ?? [];
  const usual = game.presets[0].value;
  const rules = Object.fromEntries(
    game.options.map(({ name }) => [name, kept && name in kept.rules ? kept.rules[name] : usual[name]]),
  );
  return fitted(game, { players, seat: kept?.seat ?? 0, opponents, rules });
}

/** Gives a choice a seat that there is, and an opponent for each other side. @type {(game: GameChoices, choice: TableChoice) => TableChoice} */
function fitted(game, choice) {
  const rivals = Math.max((game.teams ?? choice.players) - 1, 1);
  const opponents = oneTo(rivals).map(place => choice.opponents[place - 1] ?? choice.opponents[0] ?? game.baseline);
  return { ...choice, seat: Math.min(choice.seat, choice.players), opponents };
}

export class TableForm {
  box = element("div");
  /** @type {Set<string>} */
  #unfolded = new Set();

  /**
   * @param {GameChoices} game
   * @param {TableChoice} choice
   * @param {boolean} isForAGame Otherwise it is for a question, which has no seat and one quick kind of opponent.
   * @param {() => unknown} onchange
   */
  constructor(game, choice, isForAGame, onchange = () => {}) {
    this.game = game;
    this.choice = choice;
    this.isForAGame = isForAGame;
    this.onchange = onchange;
    this.#draw();
  }

  /** @param {Partial<TableChoice>} changes */
  #change(changes, isRedrawn = true) {
    this.choice = fitted(this.game, { ...this.choice, ...changes });
    if (this.isForAGame) changeSettings({ tables: { ...settings.tables, [this.game.name]: this.choice } });
    const controls = () => /** @type {HTMLElement[]} */ ([...this.box.querySelectorAll("select, input")]);
    const focused = controls().findIndex(control => control === document.activeElement);
    if (isRedrawn) this.#draw();
    controls()[focused]?.focus();
    this.onchange();
  }

  #draw() {
    const { game, choice, isForAGame } = this;
    const seats = [{ value: 0, words: "by lot" }, ...numberChoices(oneTo(choice.players))];
    const isSame = (/** @type {Record<string, unknown>} */ rules) =>
      game.options.every(({ name }) => rules[name] === choice.rules[name]);
    const preset = game.presets.find(({ value }) => isSame(value))?.value;
    const presets = preset ? game.presets : [...game.presets, { value: undefined, words: "Your house rules" }];
    const usePreset = (/** @type {Record<string, unknown>} */ rules) =>
      rules && this.#change({ rules: Object.fromEntries(game.options.map(({ name }) => [name, rules[name]])) });
    fill(
      this.box,
      labeled(
        "Players",
        menu(numberChoices(game.players), choice.players, players => this.#change({ players })),
      ),
      isForAGame &&
        labeled(
          "Your seat",
          menu(seats, choice.seat, seat => this.#change({ seat })),
        ),
      choice.players > 1 && this.#opponents(),
      presets.length > 1 && labeled("Rules", menu(presets, preset, usePreset)),
      game.options.length > 0 &&
        this.#fold(
          "House rules",
          game.options.map(option => this.#option(option)),
        ),
    );
  }

  #opponents() {
    const { game, choice, isForAGame } = this;
    const offered = game.opponents.filter(opponent => isForAGame || !opponent.is_slow);
    const choices = offered.map(opponent => ({ value: opponent.name, words: this.#wordsFor(opponent) }));
    const isMixed = new Set(choice.opponents).size > 1;
    const first = game.opponents.find(opponent => opponent.name === choice.opponents[0]);
    const forAll = menu(
      isMixed ? [{ value: "", words: "Mixed" }, ...choices] : choices,
      isMixed ? "" : choice.opponents[0],
      name => name && this.#change({ opponents: [name] }),
    );
    const singles = choice.opponents.map((chosen, place) =>
      labeled(
        `Rival ${place + 1}`,
        menu(choices, chosen, name => this.#change({ opponents: choice.opponents.with(place, name) })),
      ),
    );
    return [
      labeled("Opponents", forAll),
      isForAGame && aside(`${isMixed || !first ? "" : this.#about(first)} ${this.#length()}`),
      isForAGame && singles.length > 1 && this.#fold("Choose each opponent", singles),
    ];
  }

  /** @param {OpponentChoice} opponent */
  #wordsFor({ level, title }) {
    if (level) return `Level ${level}: ${title}`;
    return this.game.opponents.some(opponent => opponent.level) ? `Another style: ${title}` : title;
  }

  /** @param {OpponentChoice} opponent */
  #about({ about, wins }) {
    const { players } = this.choice;
    if (!(players in wins)) return about;
    const percent = (/** @type {number} */ share) => `${Math.min(Math.round(100 * share), 99)}%`;
    return `${about} Among ordinary players it wins about ${percent(wins[players])} of games, where ${percent(1 / players)} is a fair share.`;
  }

  /** Says how long the game lasts if everyone plays like the opponent who drags it out most. */
  #length() {
    const { game, choice } = this;
    const seated = game.opponents.filter(
      opponent => choice.opponents.includes(opponent.name) && choice.players in opponent.turns,
    );
    const [longest] = seated.map(opponent => opponent.turns[choice.players]).sort((one, other) => other[1] - one[1]);
    if (!longest) return "";
    const [fewest, most] = longest;
    const turns = fewest === most ? `about ${most}` : `${fewest} to ${most}`;
    return `If you play as they do, under the usual rules, a game usually lasts ${turns} turns in all.`;
  }

  /** @param {OptionChoice} option */
  #option({ name, label, choices }) {
    const set = (/** @type {unknown} */ value, isRedrawn = true) =>
      this.#change({ rules: { ...this.choice.rules, [name]: value } }, isRedrawn);
    if (choices.length > 0) return labeled(label, menu(choices, this.choice.rules[name], set));
    const number = element("input", { type: "number", value: this.choice.rules[name] ?? "" });
    number.onchange = () => set(number.value === "" ? null : number.valueAsNumber, false);
    return labeled(label, number);
  }

  /** @param {string} summary @param {HTMLElement[]} inside */
  #fold(summary, inside) {
    const fold = element("details", { open: this.#unfolded.has(summary) }, element("summary", {}, summary), inside);
    fold.ontoggle = () => (fold.open ? this.#unfolded.add(summary) : this.#unfolded.delete(summary));
    return fold;
  }
}
