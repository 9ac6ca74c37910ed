// Builds elements. Children that are strings become text, so a name can never become markup.
/** @import { File, Hint, Passage } from "./replies" */
/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...(Child | Child[])} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  if (children.length > 0) fill(made, ...children);
  return made;
}

/**
 * Replaces an element's children, leaving out those that are false.
 * @param {Element} parent
 * @param {...(Child | Child[])} children
 */
export function fill(parent, ...children) {
  parent.replaceChildren();
  for (const child of children.flat()) if (child) parent.append(child);
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children
 */
export function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/** @param {string} id */
export const byId = id => /** @type {HTMLElement} */ (document.getElementById(id));

/** For the HTML and SVG that the server has escaped. @type {(className: string, html: string) => HTMLElement} */
export const fromServer = (className, html) => element("div", { className, innerHTML: html });

/** @type {(words: string, onclick: () => unknown, properties?: Partial<HTMLButtonElement>) => HTMLButtonElement} */
export const button = (words, onclick, properties = {}) =>
  element("button", { type: "button", onclick: () => onclick(), ...properties }, words);

/** Lets a button be pressed quickly, again and again. @param {HTMLButtonElement} made */
export function repeating(made) {
  made.dataset.repeats = "";
  return made;
}

/** @type {(...children: (Child | Child[])[]) => HTMLElement} */
export const row = (...children) => element("div", { className: "moves" }, ...children);

/** @type {(...children: (Child | Child[])[]) => HTMLElement} */
export const card = (...children) => element("section", { className: "card" }, ...children);

/** @param {string} words */
export const aside = words => element("p", { className: "aside" }, words);

/** @param {...(string | number)} words */
export const address = (...words) => `#/${words.map(encodeURIComponent).join("/")}`;

/** @type {(words: string, href: string, className?: string) => HTMLAnchorElement} */
export const link = (words, href, className = "button") => element("a", { href, className }, words);

/** @type {(words: string, control: Node) => HTMLElement} */
export const labeled = (words, control) =>
  element("label", { className: "field" }, element("span", {}, words), control);

/**
 * @template Value
 * @param {{value: Value, words: string}[]} choices
 * @param {Value} chosen
 * @param {(value: Value) => unknown} onchange
 */
export function menu(choices, chosen, onchange) {
  const options = choices.map(({ value, words }) => element("option", { selected: value === chosen }, words));
  const made = element("select", {}, options);
  made.onchange = () => onchange(choices[made.selectedIndex].value);
  return made;
}

/** @param {number[]} numbers */
export const numberChoices = numbers => numbers.map(value => ({ value, words: String(value) }));

/** @param {number} count */
export const oneTo = count => Array.from({ length: count }, (_, place) => place + 1);

/** Is the box in which the coach or the advice speaks. */
export class Remarks {
  box = element("div", { className: "coach", role: "status" });

  /**
   * @param {string} band Gives the box its color.
   * @param {...(Child | Child[])} children
   */
  say(band = "", ...children) {
    this.box.className = `coach ${band}`;
    fill(this.box, ...children);
  }
}

/** Lays a hint out: its words after any `lead`, and under them its figures. @param {Hint} reply */
export const hintFrom = ({ hint, figures }, lead = "") => [element("p", {}, lead + hint), aside(figures)];

/** @param {Passage[]} passages */
export const passagesFrom = passages =>
  passages.map(({ heading, text }) => element("p", {}, element("strong", {}, `${heading}. `), text));

/**
 * Opens a dialog, which closes when any of its buttons is pressed.
 * @param {string} heading
 * @param {Child[]} content
 * @param {HTMLButtonElement[]} buttons
 */
export function showDialog(heading, content, buttons) {
  const dialog = element(
    "dialog",
    { ariaLabel: heading },
    element("h2", { tabIndex: -1, autofocus: true }, heading),
    content,
    row(buttons),
  );
  for (const choice of buttons) choice.addEventListener("click", () => dialog.close());
  dialog.onclose = () => dialog.remove();
  document.querySelector("main")?.append(dialog);
  dialog.showModal();
}

/** @param {File} file */
export function download({ name, text }) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/toml" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}

/**
 * Listens for keys while a screen is shown, unless they are typed into a field or a dialog.
 * @param {HTMLElement} main
 * @param {(event: KeyboardEvent) => unknown} onKey
 */
export function onKeys(main, onKey) {
  const listen = (/** @type {KeyboardEvent} */ event) => {
    if (!main.isConnected) return removeEventListener("keydown", listen);
    if (!(event.target instanceof Element && event.target.closest("input:not([type=checkbox]), select, dialog")))
      onKey(event);
  };
  addEventListener("keydown", listen);
}
