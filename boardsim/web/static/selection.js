// Works out what some clicks have chosen. It touches no element, and knows no game.
/** @import { Filling, MoveOffer } from "./replies" */

const FEW = 4; // moves, up to which they are offered as buttons too

/**
 * @typedef {object} Selection
 * @property {MoveOffer | null} move The move that the clicks have made, if they have.
 * @property {string[]} path The parts that are chosen so far.
 * @property {Map<string, MoveOffer[]>} next The parts that can be clicked next, each with the moves that it leads to.
 * @property {string[]} starts The parts with which another move would begin.
 * @property {MoveOffer[]} buttons
 */

/**
 * @param {MoveOffer[]} offered
 * @param {string[]} clicked
 * @param {Set<string>} drawn The parts that the picture has. A move that needs another is a button.
 * @returns {Selection}
 */
export function selectionOf(offered, clicked, drawn) {
  const moves = offered.filter(move => move.parts.length > 0 && move.parts.every(key => drawn.has(key)));
  const starts = [...new Set(moves.map(move => move.parts[0]))];
  const hasOneStart = starts.length === 1 && moves.every(move => move.parts.length > 1);
  const path = clicked.length === 0 && hasOneStart ? starts : clicked;
  const fitting = moves.filter(move => path.every((key, place) => move.parts[place] === key));
  const complete = fitting.filter(move => move.parts.length === path.length);
  const longer = fitting.filter(move => move.parts.length > path.length);
  const narrowed = fitting.length <= FEW ? fitting : complete;
  const areFewAndSimple = offered.length <= FEW && offered.every(move => move.parts.length <= 1);
  return {
    move: clicked.length > 0 && fitting.length === 1 ? (complete[0] ?? null) : null,
    path,
    next: Map.groupBy(longer, move => move.parts[path.length]),
    starts: path.length > 0 ? starts : [],
    buttons: clicked.length > 0 ? narrowed : offered.filter(move => areFewAndSimple || !moves.includes(move)),
  };
}

/**
 * Returns the badge for a part: its move's, if the part completes one; or else that of the cheapest that it leads to.
 * @param {MoveOffer[]} moves
 * @param {number} depth How many parts come before it.
 */
export function badgeFor(moves, depth) {
  if (moves.every(move => move.cost === null)) return moves.every(move => move.badge) ? moves[0].badge : "";
  if (moves.every(move => move.parts.length === depth + 1)) return moves[0].badge;
  return moves.toSorted((one, other) => (one.cost ?? 0) - (other.cost ?? 0))[0].badge;
}

/** @type {(filling: Filling, key: string) => number} */
export const countIn = (filling, key) => filling.items.filter(item => item.key === key).length;

/**
 * Returns the filling that is most like the present one, but has more of an item, or fewer; or null if none has.
 * @param {Filling[]} fillings
 * @param {Filling} present
 * @param {string} key
 * @param {1 | -1} direction
 */
export function nearestFilling(fillings, present, key, direction) {
  const distance = (/** @type {Filling} */ filling) => {
    const keys = new Set([...filling.items, ...present.items].map(item => item.key));
    return [...keys].reduce((sum, other) => sum + Math.abs(countIn(filling, other) - countIn(present, other)), 0);
  };
  const changed = fillings.filter(filling => direction * (countIn(filling, key) - countIn(present, key)) > 0);
  return changed.toSorted((one, other) => distance(one) - distance(other))[0] ?? null;
}
