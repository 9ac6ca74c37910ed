// Shows pieces travel from one picture to the next.
import { shape } from "./elements.js";

const TRAVEL = { duration: 450, easing: "ease-in-out" };

/** @typedef {{part: SVGGraphicsElement, name: string, place: DOMRect, outline: DOMRect}} Piece */

/** @param {Element} picture @returns {Piece[]} */
export function piecesIn(picture) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return [];
  const parts = /** @type {NodeListOf<SVGGraphicsElement>} */ (picture.querySelectorAll("[data-piece]"));
  return [...parts].map(part => ({
    part,
    name: part.dataset.piece ?? "",
    place: part.getBoundingClientRect(),
    outline: part.getBBox(),
  }));
}

/** @param {DOMRect} box */
const middleOf = box => ({ x: box.x + box.width / 2, y: box.y + box.height / 2 });

/** @type {(one: DOMRect, other: DOMRect) => number} */
const apart = (one, other) => Math.hypot(middleOf(one).x - middleOf(other).x, middleOf(one).y - middleOf(other).y);

/**
 * A piece that has gone travels to the mover's seat. A new one comes from there if it lies where they played.
 * @param {Piece[]} before
 * @param {Piece[]} after
 * @param {Element | undefined} seat
 * @param {Element[]} playedOn
 */
export function animate(before, after, seat, playedOn) {
  if (before.length === 0) return;
  const pairs = before.flatMap(old => after.filter(now => now.name === old.name).map(now => ({ old, now })));
  pairs.sort((one, other) => apart(one.old.place, one.now.place) - apart(other.old.place, other.now.place));
  const [gone, come] = [new Set(before), new Set(after)];
  for (const { old, now } of pairs) {
    if (!gone.has(old) || !come.has(now)) continue;
    gone.delete(old);
    come.delete(now);
    if (apart(old.place, now.place) > 4) travelFrom(now, old.place);
  }
  const home = seat?.getBoundingClientRect();
  for (const piece of come) {
    const wasPlayed = playedOn.some(part => apart(part.getBoundingClientRect(), piece.place) < piece.place.width / 2);
    if (home && wasPlayed) travelFrom(piece, home);
    else piece.part.animate({ opacity: [0, 1] }, TRAVEL);
  }
  if (home) for (const piece of gone) travelAway(piece, home);
}

/** @type {(piece: Piece, start: DOMRect) => void} */
function travelFrom({ part, place }, start) {
  const scale = part.getScreenCTM()?.a ?? 1;
  const [from, to] = [middleOf(start), middleOf(place)];
  part.animate({ translate: [`${(from.x - to.x) / scale}px ${(from.y - to.y) / scale}px`, "0 0"] }, TRAVEL);
}

/** @type {(piece: Piece, end: DOMRect) => void} */
function travelAway({ part, place, outline }, end) {
  const viewBox = `${outline.x} ${outline.y} ${outline.width} ${outline.height}`;
  const copy = shape("svg", { viewBox, class: "leaving", "aria-hidden": "true" }, ...part.childNodes);
  copy.style.cssText = `left:${place.x}px;top:${place.y}px;width:${place.width}px;height:${place.height}px`;
  document.body.append(copy);
  const [from, to] = [middleOf(place), middleOf(end)];
  const path = { translate: ["0 0", `${to.x - from.x}px ${to.y - from.y}px`], scale: [1, 0.5], opacity: [1, 1, 0] };
  copy.animate(path, { ...TRAVEL, duration: 650 }).onfinish = () => copy.remove();
}
