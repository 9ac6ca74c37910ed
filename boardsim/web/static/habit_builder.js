// Puts a habit together from menus of a game's terms, and shows its sentence as it grows.
/** @import { Clause, TermChoice } from "./replies" */
import { aside, button, download, element, fill, menu, row } from "./elements.js";
import { call } from "./server.js";

/** @type {{value: Clause["sign"], words: string}[]} */
const SIGNS = [
  { value: ">=", words: "at least" },
  { value: "<=", words: "at most" },
  { value: "==", words: "exactly" },
];

/**
 * @param {string} game
 * @param {TermChoice[]} terms
 * @param {(clauses: Clause[]) => unknown} onAsk
 */
export function habitBuilder(game, terms, onAsk) {
  /** @type {Clause[]} */
  const clauses = [];
  const [ofTheMove, ofTheSituation, result] = [element("div"), element("div"), element("div")];
  let latest = 0;

  async function showSentence() {
    const asked = ++latest;
    if (!clauses.some(clause => terms.some(({ term, of_move }) => of_move && term === clause.term))) {
      return fill(result, aside("Choose something that the move is or does."));
    }
    const habit = await call("habit", { game, clauses });
    if (asked !== latest) return;
    const ask = button("Ask whether that pays", () => onAsk(structuredClone(clauses)), { className: "primary" });
    const files = [
      button("Save as a question", () => download(habit.question_file)),
      button("Save as a playbook", () => download(habit.playbook_file)),
    ];
    fill(result, element("p", { className: "sentence", role: "status" }, habit.sentence), row(ask, files));
  }

  /** @param {TermChoice} choice @param {HTMLElement} holder */
  function add(choice, holder) {
    /** @type {Clause} */
    const clause = { term: choice.term, sign: ">=", value: 1 };
    const change = (/** @type {Partial<Clause>} */ changes) => {
      Object.assign(clause, changes);
      return showSentence();
    };
    const [before, after = ""] = choice.words.split("…");
    const sign = Object.assign(
      menu(SIGNS, clause.sign, chosen => change({ sign: chosen })),
      { ariaLabel: `${choice.words}: how` },
    );
    const amount = element("input", { type: "number", value: "1", step: "1", ariaLabel: `${choice.words}: how many` });
    amount.oninput = () => Number.isInteger(amount.valueAsNumber) && change({ value: amount.valueAsNumber });
    const remove = () => {
      clauses.splice(clauses.indexOf(clause), 1);
      line.remove();
      return showSentence();
    };
    const line = element(
      "div",
      { className: "clause" },
      before,
      choice.is_number && [sign, amount],
      after,
      button("✕", remove, { ariaLabel: `Remove: ${choice.words}`, className: "quiet" }),
    );
    clauses.push(clause);
    holder.append(line);
    return showSentence();
  }

  /** @param {string} heading @param {boolean} isOfTheMove @param {HTMLElement} holder */
  function part(heading, isOfTheMove, holder) {
    const offered = terms
      .filter(term => term.of_move === isOfTheMove)
      .map(term => ({ value: term, words: term.words }));
    /** @type {{value: TermChoice | null, words: string}[]} */
    const choices = [{ value: null, words: "Add…" }, ...offered];
    const list = menu(choices, null, chosen => {
      list.selectedIndex = 0;
      return chosen && add(chosen, holder);
    });
    list.ariaLabel = heading;
    return [element("h3", {}, heading), holder, list];
  }

  showSentence();
  return [...part("Choose a move that", true, ofTheMove), ...part("Only when", false, ofTheSituation), result];
}
