// Lets a price or a trade be put together. It starts from a sensible one, and every change leaves a legal one.
/** @import { Basket } from "./replies" */
/** @import { Board } from "./board.js" */
import { button, element, fill, repeating, row } from "./elements.js";
import { countIn, nearestFilling } from "./selection.js";

export class BasketPanel {
  box = element("div", { className: "basket" });

  /** @param {Board} board */
  constructor(board) {
    this.board = board;
  }

  close() {
    this.board.onDrawn = () => {};
    fill(this.box);
  }

  /**
   * @param {Basket} basket
   * @param {(moves: string[]) => unknown} onConfirm
   * @param {(() => unknown) | null} onCancel
   */
  open({ fillings }, onConfirm, onCancel) {
    const items = new Map(fillings.flatMap(filling => filling.items).map(item => [item.key, item.words]));
    const keys = [...items.keys()].sort((one, other) => `${items.get(one)}`.localeCompare(`${items.get(other)}`));
    let present = fillings[0];

    const change = (/** @type {string} */ key, /** @type {1 | -1} */ direction) => {
      present = nearestFilling(fillings, present, key, direction) ?? present;
      draw();
    };
    const words = element("p", { className: "prompt", role: "status" });
    const confirm = button("Confirm", () => onConfirm(present.moves), { className: "primary confirm" });
    const rows = keys.map(key => {
      const name = items.get(key);
      const fewer = repeating(button("−", () => change(key, -1), { ariaLabel: `${name}: one less` }));
      const more = repeating(button("+", () => change(key, 1), { ariaLabel: `${name}: one more` }));
      const count = element("strong");
      return {
        key,
        fewer,
        more,
        count,
        shown: element("div", { className: "item" }, element("span", {}, name), fewer, count, more),
      };
    });
    const draw = () => {
      fill(words, `${present.words}.`);
      for (const { key, fewer, more, count } of rows) {
        fill(count, String(countIn(present, key)));
        fewer.ariaDisabled = String(!nearestFilling(fillings, present, key, -1));
        more.ariaDisabled = String(!nearestFilling(fillings, present, key, 1));
      }
    };
    const choices =
      fillings.length > 1 &&
      element(
        "div",
        { className: "items" },
        rows.map(({ shown }) => shown),
      );
    fill(this.box, words, choices, row(confirm, onCancel && button("Cancel", onCancel)));
    this.board.onDrawn = () => {
      for (const key of fillings.length > 1 ? keys : []) {
        this.board.light(key, () => change(key, 1));
        for (const part of this.board.parts(key)) part.dataset.repeats = "";
      }
    };
    this.board.onDrawn();
    draw();
    confirm.focus({ preventScroll: true });
    keys.flatMap(key => this.board.parts(key))[0]?.scrollIntoView({ block: "nearest" });
  }
}
