// Shows a picture, and lets a move be picked in it. Each move names the parts to click, and that is all this knows.
/** @import { MoveOffer, Screen, Trace } from "./replies" */
/** @import { Selection } from "./selection.js" */
import { button, element, fill, row, shape } from "./elements.js";
import { animate, piecesIn } from "./motion.js";
import { badgeFor, selectionOf } from "./selection.js";
import { focusQuietly, showTip } from "./tips.js";

/** @type {Record<string, number>} */
const ARROWS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

export class Board {
  picture = element("div", { className: "picture" });
  controls = element("div", { className: "controls" });
  /** @type {Screen} */
  #screen = { picture: "", prompt: "", moves: [] };
  /** @type {Trace[]} */
  #traces = [];
  /** Is called each time that the picture is drawn, so that more of it can be lit. */
  onDrawn = () => {};

  /** @param {(move: MoveOffer) => unknown} onMove */
  constructor(onMove) {
    this.onMove = onMove;
    for (const holder of [this.picture, this.controls]) holder.onkeydown = event => this.#onKey(event);
  }

  /**
   * @param {Screen} screen
   * @param {Trace[]} traces
   * @param {number} mover The seat whose move has led here, if the pieces are to be seen moving.
   */
  show(screen, traces = [], mover = 0) {
    const before = mover ? piecesIn(this.picture) : [];
    this.#screen = screen;
    this.#traces = traces;
    this.#select([]);
    const playedOn = traces.filter(trace => trace.seat === mover).flatMap(trace => this.parts(trace.part));
    if (mover) animate(before, piecesIn(this.picture), this.parts(`seat-${mover}`)[0], playedOn);
  }

  /** Gives the keyboard to the first thing that can be chosen, and brings that into view. */
  focus() {
    /** @type {SVGElement | HTMLElement | null} */
    const first = this.picture.querySelector(".lit") ?? this.controls.querySelector("button");
    if (!first) return;
    focusQuietly(first);
    first.scrollIntoView({ block: "nearest" });
  }

  /** Brings into view where a move ends. @param {MoveOffer | undefined} move */
  reveal(move) {
    for (const key of move?.parts ?? []) this.parts(key)[0]?.scrollIntoView({ block: "nearest" });
  }

  /** @param {string} key @returns {SVGElement[]} */
  parts(key) {
    return [...this.picture.querySelectorAll("g")].filter(part => part.dataset.part === key);
  }

  /**
   * Makes parts clickable. By touch, one that has more to show does so at the first tap, and is chosen at the second.
   * @param {string} key
   * @param {() => unknown} choose
   * @param {{kind?: string, badge?: string, label?: string, takes?: string[]}} how
   */
  light(key, choose, { kind = "lit", badge = "", label = "", takes = [] } = {}) {
    for (const part of this.parts(key)) {
      part.classList.add(kind);
      part.setAttribute("tabindex", "0");
      part.setAttribute("role", "button");
      if (label) part.setAttribute("aria-label", label);
      if (kind === "lit") part.onpointerenter = part.onfocus = () => this.#preview(takes);
      const hasMoreToShow = takes.length > 0 || Boolean(part.dataset.piece && part.dataset.about);
      let isFirstTap = false;
      part.onpointerdown = event => {
        isFirstTap = event.pointerType === "touch" && hasMoreToShow && !part.classList.contains("tapped");
      };
      part.onclick = () => (isFirstTap ? this.#tapped(part) : choose());
      part.onkeydown = event => {
        if (event.key !== "Enter" && event.key !== " ") return;
        event.preventDefault();
        choose();
      };
      if (badge) part.parentNode?.append(badgeOn(part, badge)); // last, so that nothing covers it
    }
  }

  /** @param {SVGElement} part */
  #tapped(part) {
    this.picture.querySelector(".tapped")?.classList.remove("tapped");
    part.classList.add("tapped");
    this.controls.querySelector(".prompt")?.replaceChildren("Tap it again to choose it.");
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (event.key === "Escape" && this.#screen.moves.length) this.#select([]);
    const lit = /** @type {SVGElement[]} */ ([...this.picture.querySelectorAll(".lit")]);
    const place = lit.findIndex(part => part === event.target);
    if (event.key in ARROWS && place >= 0) {
      event.preventDefault();
      lit.at((place + ARROWS[event.key]) % lit.length)?.focus();
    }
  }

  /** @param {string[]} clicked */
  #select(clicked) {
    const { picture, prompt, moves } = this.#screen;
    const active = document.activeElement;
    const hadFocus = active === document.body || this.picture.contains(active) || this.controls.contains(active);
    if (clicked.length === 0) this.picture.innerHTML = picture;
    const drawn = new Set([...this.picture.querySelectorAll("g")].map(part => part.dataset.part ?? ""));
    const selection = selectionOf(moves, clicked, drawn);
    if (selection.move) return void this.onMove(selection.move);
    if (clicked.length > 0) this.picture.innerHTML = picture;
    showTip(null);
    this.#decorate(selection);

    const { buttons } = selection;
    const onward = selection.next.size > 0 ? "Now choose one of the outlined places." : "Choose what to do.";
    const hasList = clicked.length === 0 && buttons.length < moves.length;
    fill(
      this.controls,
      element("p", { className: "prompt", role: "status" }, clicked.length > 0 ? onward : prompt),
      row(this.#buttons(buttons), clicked.length > 0 && button("Back", () => this.#select([]))),
      hasList && element("details", {}, element("summary", {}, "All moves as a list"), this.#buttons(moves)),
    );
    this.onDrawn();
    if (clicked.length > 0 && selection.next.size === 0) this.controls.querySelector("button")?.focus();
    else if (hadFocus) this.focus();
  }

  /** @param {Selection} selection */
  #decorate({ path, next, starts }) {
    for (const part of this.picture.querySelectorAll("[data-about]")) part.setAttribute("tabindex", "0");
    for (const { seat, part } of this.#traces) this.#outline(part, `trace seat-${seat}`);
    for (const key of starts) this.light(key, () => this.#select(key === path[0] ? [] : [key]), { kind: "other" });
    for (const [key, moves] of next) {
      const last = moves.filter(move => move.parts.length === path.length + 1);
      const label = last.map(move => [move.words, move.note].filter(Boolean).join(", ")).join("; or ");
      const takes = last.length === 1 ? last[0].takes : [];
      this.light(key, () => this.#select([...path, key]), { badge: badgeFor(moves, path.length), label, takes });
    }
    for (const part of path.flatMap(key => this.parts(key))) part.classList.add("chosen");
  }

  /** Shows what a move would take. @param {string[]} keys */
  #preview(keys) {
    for (const shown of this.picture.querySelectorAll(".taken")) shown.remove();
    for (const key of keys) this.#outline(key, "taken");
  }

  /** Lays a shape over a part. @param {string} key @param {string} className */
  #outline(key, className) {
    const [part] = this.parts(key);
    if (!part) return;
    const over = shape("rect", {
      class: className,
      ...sizeOf(part),
      rx: 6,
      transform: part.getAttribute("transform") ?? "",
    });
    part.parentNode?.insertBefore(over, part.parentNode.querySelector(".badge"));
  }

  /** @param {MoveOffer[]} moves */
  #buttons(moves) {
    return moves.map(move => {
      const made = button(move.words, () => this.onMove(move), { className: "move" });
      made.dataset.move = move.name;
      made.onpointerenter = made.onfocus = () => this.#preview(move.takes);
      if (move.note) made.append(element("small", {}, move.note));
      return made;
    });
  }
}

/** @param {SVGElement} part */
function sizeOf(part) {
  const edge = part.querySelector(".edge");
  return { width: Number(edge?.getAttribute("width")), height: Number(edge?.getAttribute("height")) };
}

/**
 * Makes a label where the part has room for it, which by default is across its lower edge.
 * @param {SVGElement} part
 * @param {string} words
 */
function badgeOn(part, words) {
  const [x, y] = part.dataset.badge?.split(" ").map(Number) ?? [sizeOf(part).width / 2, sizeOf(part).height + 2];
  const width = 6 * words.length + 8;
  return shape(
    "g",
    { class: "badge", transform: part.getAttribute("transform") ?? "", "aria-hidden": "true" },
    shape("rect", { x: x - width / 2, y: y - 7, width, height: 13, rx: 6.5 }),
    shape("text", { x, y: y + 3 }, words),
  );
}

/**
 * Lays out a screen that has a board: its picture, the panel of choices, and further cards.
 * @param {HTMLElement} main
 * @param {HTMLElement[]} stage
 * @param {HTMLElement[]} panel
 * @param {HTMLElement[]} further
 */
export function layOut(main, stage, panel, further) {
  main.className = "table";
  fill(
    main,
    element("div", { className: "card actions" }, panel),
    element(
      "div",
      { className: "scrolled" },
      element("div", { className: "stage" }, stage),
      element("div", { className: "card further" }, further),
    ),
  );
}
