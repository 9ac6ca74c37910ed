// The form of a real table. Each of its buttons sets one key of the table's position file.
/** @import { FormButton, FormRow } from "./replies" */
import { button, element, menu, repeating } from "./elements.js";

/** @typedef {{section: string, label: string, among: "buttons" | "choices", name: string}} Place Says which button was pressed. */

/**
 * Returns the table that a button makes.
 * @param {Record<string, any>} table
 * @param {FormButton} pressed
 * @returns {Record<string, any>}
 */
export function changed(table, { key, value }) {
  const last = key.at(-1);
  if (last === undefined) return value;
  const next = structuredClone(table);
  const holder = key.slice(0, -1).reduce((inside, step) => inside[step], next);
  if (value === null) delete holder[last];
  else holder[last] = value;
  return next;
}

/** @param {FormRow[]} rows @param {(place: Place) => unknown} press */
export function sectionsOf(rows, press) {
  return [...Map.groupBy(rows, row => row.section)].map(([heading, inside]) =>
    element(
      "section",
      { className: "card", ariaLabel: heading },
      element("h2", {}, heading),
      inside.map(row => rowOf(row, press)),
    ),
  );
}

/** @param {FormRow} row @param {(place: Place) => unknown} press */
function rowOf({ section, label, buttons, shown, choices, columns }, press) {
  /** Names a control's place, so that the focus can find it again. @param {HTMLElement} control @param {string} name */
  const placed = (control, name) => {
    control.dataset.place = `${section}/${label}/${name}`;
    return control;
  };
  /** @param {"buttons" | "choices"} among @param {FormButton} offered */
  const chip = (among, { label: name, name: spoken, is_on }) => {
    if (!name) return element("span");
    const made = button(name, () => press({ section, label, among, name }), {
      ariaLabel: spoken || null,
      ariaPressed: is_on === null ? null : String(is_on),
    });
    return placed(shown ? repeating(made) : made, name);
  };
  const controls = buttons.map(offered => chip("buttons", offered));
  if (choices.length > 0 && !columns) {
    const options = choices.map(choice => ({ value: choice.label, words: choice.label }));
    const chosen = choices.find(choice => choice.is_on)?.label ?? "";
    const list = menu(
      shown ? options : [{ value: "", words: "Add…" }, ...options],
      chosen,
      name => name && press({ section, label, among: "choices", name }),
    );
    list.ariaLabel = label;
    controls.splice(shown ? 1 : controls.length, 0, placed(list, "list"));
  }
  const grid =
    columns > 0 &&
    choices.length > 0 &&
    element(
      "div",
      { className: "chips adding" },
      choices.map(offered => chip("choices", offered)),
    );
  if (grid) grid.style.setProperty("--columns", String(columns));
  return element(
    "div",
    { className: "row", role: "group", ariaLabel: label },
    element("span", {}, label),
    grid, // above the chosen cards, so that it stays in its place as they come
    element("div", { className: "chips" }, controls),
  );
}
