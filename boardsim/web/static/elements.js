// Builds elements. Children that are strings become text, so a name can never become markup.
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.flat().filter(child => child || child === 0));
  return made;
}

// For the HTML and SVG that the server has escaped.
export const fromServer = (className, html) => element("div", { className, innerHTML: html });

export const button = (words, onclick, properties = {}) => element("button", { type: "button", onclick, ...properties }, words);

export const address = (...words) => `#/${words.map(encodeURIComponent).join("/")}`;

export const link = (words, href, className = "button") => element("a", { href, className }, words);

export const labeled = (words, control) => element("label", {}, element("span", {}, words), control);

// `choices` are pairs of a value and its words. The chosen value is `.chosen()`.
export function menu(choices, chosen, onchange = () => {}) {
  const options = choices.map(([value, words]) => element("option", { selected: value === chosen }, words));
  const made = element("select", { onchange: () => onchange(made.chosen()) }, options);
  made.chosen = () => choices[made.selectedIndex][0];
  return made;
}

// A checkbox that keeps its setting while the server has this port.
export function setting(key, words, onchange = () => {}) {
  const box = element("input", { type: "checkbox", checked: localStorage[key] !== "off" });
  box.onchange = () => {
    localStorage[key] = box.checked ? "on" : "off";
    onchange();
  };
  return Object.assign(element("label", { className: "setting" }, box, words), { isOn: () => box.checked });
}

// The box in which the coach or the advice speaks. `band` gives its color.
export function remarks() {
  const box = element("div", { className: "coach", role: "status" });
  const say = (band = "", ...children) => {
    box.className = `coach ${band}`;
    box.replaceChildren(...children.flat().filter(Boolean));
  };
  return [box, say];
}

/**
 * Lays a hint out: its words, and under them its figures.
 * @param {{hint: string, figures: string}} reply
 * @returns {HTMLElement[]}
 */
export function hintFrom({ hint, figures }) {
  return [element("p", {}, hint), element("p", { className: "aside" }, figures)];
}
