// The graph of a review, in which a decision can be clicked.
/** @import { Reviewed, Step } from "./replies" */
import { shape } from "./elements.js";

const [LEFT, RIGHT, TOP, BOTTOM] = [38, 392, 10, 96];

/**
 * Returns the graph, and a function that moves its line to a step. It counts the person's turns, as the captions do.
 * @param {Reviewed} review
 * @param {(place: number) => unknown} onPick
 */
export function graphOf({ steps, prospect, is_a_chance }, onPick) {
  const decisions = steps.filter(step => step.chance !== null);
  const figures = decisions.map(step => step.chance ?? 0);
  const [low, high] = is_a_chance ? [0, 1] : [Math.floor(Math.min(...figures)), Math.floor(Math.max(...figures)) + 1];
  const [first, last] = [decisions[0]?.turn ?? 1, decisions.at(-1)?.turn ?? 1];
  const byTurn = Map.groupBy(decisions, step => step.turn);
  const across = (/** @type {Step} */ step) => {
    const ofTheTurn = byTurn.get(step.turn) ?? [];
    const within = ofTheTurn.includes(step) ? ofTheTurn.indexOf(step) / ofTheTurn.length : 0.95;
    return LEFT + ((RIGHT - LEFT) * Math.max(step.turn + within - first, 0)) / (last + 1 - first);
  };
  const up = (/** @type {number} */ figure) => BOTTOM - ((BOTTOM - TOP) * (figure - low)) / (high - low);

  const graph = shape("svg", {
    viewBox: "0 0 400 116",
    class: "graph",
    role: "img",
    "aria-label": `Your ${prospect}, turn by turn`,
  });
  if (decisions.length === 0) return { graph, moveTo: () => {} };
  for (const figure of [low, (low + high) / 2, high]) {
    const label = is_a_chance ? `${100 * figure}%` : String(figure);
    graph.append(
      shape("line", { x1: LEFT, x2: RIGHT, y1: up(figure), y2: up(figure) }),
      shape("text", { x: LEFT - 5, y: up(figure) + 3, class: "end" }, label),
    );
  }
  const now = shape("line", { class: "now", y1: TOP - 4, y2: BOTTOM + 4 });
  graph.append(
    shape("text", { x: LEFT, y: 112 }, `your turn ${first}`),
    shape("text", { x: RIGHT, y: 112, class: "end" }, `your turn ${last}`),
    shape("polyline", { points: decisions.map(step => `${across(step)},${up(step.chance ?? 0)}`).join(" ") }),
    now,
  );
  for (const step of decisions.filter(step => ["find", "slip", "mistake"].includes(step.mark))) {
    graph.append(
      shape("circle", {
        class: step.mark,
        cx: across(step),
        cy: up(step.chance ?? 0),
        r: step.mark === "slip" ? 2.5 : 4,
      }),
    );
  }
  graph.dataset.repeats = "";
  graph.onclick = event => {
    const box = graph.getBoundingClientRect();
    const x = (400 * (event.clientX - box.left)) / box.width;
    const [nearest] = decisions.toSorted((one, other) => Math.abs(across(one) - x) - Math.abs(across(other) - x));
    onPick(steps.indexOf(nearest));
  };
  const moveTo = (/** @type {Step} */ step) => {
    for (const end of ["x1", "x2"]) now.setAttribute(end, String(Math.min(across(step), RIGHT)));
  };
  return { graph, moveTo };
}
