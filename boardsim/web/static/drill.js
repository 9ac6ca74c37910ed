// The drill. The server keeps its score and its place.
/** @import { Drill } from "./replies" */
import { address, button, card, element, fill, link, row } from "./elements.js";
import { showPuzzle } from "./puzzle.js";
import { call, callUntilDone } from "./server.js";
import { gameNamed } from "./settings.js";

/** @param {HTMLElement} main @param {string} [name] */
export async function drillScreen(main, name, theme = "") {
  const game = gameNamed(name).name;
  const others = () => link("Choose another theme", address("progress", game));
  const score = element("p", { className: "score" });
  const showScore = (/** @type {Drill} */ { solved, tried }) =>
    fill(score, `Solved at the first try: ${solved} of ${tried}.`);

  /** @param {string | null} after The position to go on from. @returns {Promise<void>} */
  async function show(after) {
    const drill = await callUntilDone(main, "Finding a position", "drill", { game, theme, after });
    if (!drill) return;
    showScore(drill);
    if (!drill.position) {
      const text = element("p", {}, "No position of that kind was found in which the judge is sure.");
      return fill(
        main,
        card(
          element("h1", {}, "The drill"),
          text,
          score,
          row(
            button("Look again", () => show(null)),
            others(),
          ),
        ),
      );
    }
    const { name, number, is_fresh } = drill.position;
    const onTried = async (/** @type {boolean} */ is_solved) =>
      showScore(await call("drill/answer", { game, name, number, is_solved }));
    const heading = `${drill.theme || "The drill"}: ${is_fresh ? "a fresh position" : "from one of your games"}`;
    await showPuzzle(
      main,
      heading,
      { name, number },
      button("Next", () => show(`${name}/${number}`)),
      { onTried, further: [score, others()] },
    );
  }
  await show(null);
}
