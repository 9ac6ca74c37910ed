// Shows a picture and lets a move be picked in it. Each move names the parts to click, and that is all this knows.
import { button, element } from "./elements.js";

const SVG = "http://www.w3.org/2000/svg";

export class Board {
  picture = element("div", { className: "picture" });
  controls = element("div", { className: "controls" });

  constructor(onMove) {
    this.onMove = onMove;
    this.picture.onkeydown = this.controls.onkeydown = event => {
      if (event.key === "Escape" && this.moves.length) this.#select([]);
      const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
      const lit = [...this.picture.querySelectorAll(".lit")];
      if (step && lit.includes(event.target)) {
        event.preventDefault();
        lit.at((lit.indexOf(event.target) + step) % lit.length).focus();
      }
    };
  }

  show({ picture, prompt = "", moves = [] }) {
    Object.assign(this, { html: picture, prompt, moves });
    this.#select([]);
  }

  // Gives the keyboard to the first thing that can be chosen.
  focus() {
    (this.picture.querySelector(".lit") ?? this.controls.querySelector("button"))?.focus({ preventScroll: true });
  }

  #select(clicked) {
    const starts = new Set(this.moves.filter(move => move.parts.length).map(move => move.parts[0]));
    const hasOneStart = starts.size === 1 && this.moves.every(move => move.parts.length !== 1);
    const path = clicked.length === 0 && hasOneStart ? [...starts] : clicked;
    const fitting = this.moves.filter(move => path.every((key, place) => move.parts[place] === key));
    const complete = fitting.filter(move => move.parts.length === path.length);
    if (clicked.length && fitting.length === 1 && complete.length) return this.onMove(complete[0]);

    this.picture.innerHTML = this.html;
    const isChoosing = path.length > 0 && complete.length > 0;
    const depth = isChoosing ? path.length - 1 : path.length;
    const level = this.moves.filter(move => path.slice(0, depth).every((key, place) => move.parts[place] === key));
    for (const key of depth ? starts : []) this.#light(key, () => this.#select(key === path[0] ? [] : [key]), "other");
    for (const [key, moves] of Map.groupBy(level.filter(move => move.parts[depth]), move => move.parts[depth])) {
      this.#light(key, () => this.#select([...path.slice(0, depth), key]), "lit", moves, depth);
    }
    for (const key of path) this.#parts(key).forEach(part => part.classList.add("chosen"));

    const offered = isChoosing ? complete : this.moves.filter(move => !move.parts.length);
    const all = this.moves.some(move => move.parts.length) && !isChoosing;
    this.controls.replaceChildren(
      element("p", { className: "prompt", role: "status" }, isChoosing ? "Choose what to do there." : this.prompt),
      element("div", { className: "moves" }, this.#buttons(offered), isChoosing && button("Back", () => this.#select([]))),
      all ? element("details", {}, element("summary", {}, "All moves as a list"), this.#buttons(this.moves)) : "",
    );
    if (isChoosing) this.controls.querySelector("button").focus({ preventScroll: true });
    else if (clicked.length || document.activeElement === document.body) this.focus();
  }

  #buttons(moves) {
    return moves.map(move => {
      const made = button(move.words, () => this.onMove(move), { className: "move" });
      made.dataset.move = move.name;
      if (move.note) made.append(element("small", {}, move.note));
      return made;
    });
  }

  #parts(key) {
    return [...this.picture.querySelectorAll("[data-part]")].filter(part => part.dataset.part === key);
  }

  #light(key, choose, kind, moves = [], depth = 0) {
    const isLast = moves.every(move => move.parts.length === depth + 1);
    const priced = moves.filter(move => move.cost !== null).sort((one, other) => one.cost - other.cost);
    const words = isLast ? moves[0]?.badge : priced[0]?.badge;
    for (const part of this.#parts(key)) {
      part.classList.add(kind);
      part.setAttribute("tabindex", 0);
      part.setAttribute("role", "button");
      if (isLast && moves.length) {
        part.setAttribute("aria-label", moves.map(move => [move.words, move.note].filter(Boolean).join(", ")).join("; or "));
      }
      part.onclick = choose;
      part.onkeydown = event => {
        if (event.key !== "Enter" && event.key !== " ") return;
        event.preventDefault();
        choose();
      };
      if (words) part.parentNode.append(badge(part, words)); // last, so that nothing covers it
    }
  }
}

// A label where the part has room for it, which by default is across its lower edge.
function badge(part, words) {
  const edge = part.querySelector(".edge");
  const [x, y] = part.dataset.badge?.split(" ").map(Number) ?? [edge.getAttribute("width") / 2, +edge.getAttribute("height") + 2];
  const width = 6 * words.length + 8;
  const made = shape("g", { class: "badge", transform: part.getAttribute("transform"), "aria-hidden": true });
  made.append(shape("rect", { x: x - width / 2, y: y - 8, width, height: 14, rx: 7 }), shape("text", { x, y: y + 2.5 }));
  made.lastChild.textContent = words;
  return made;
}

function shape(tag, attributes) {
  const made = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}
