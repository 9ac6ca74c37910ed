// The review of one game.
import { address, element, fromServer, link } from "./elements.js";
import { callUntilDone } from "./server.js";

export async function reviewScreen(main, name) {
  const review = await callUntilDone(main, "Reviewing your game", "review", { name });
  if (!review) return;
  const mistakes = review.mistakes.map(({ number, caption, picture }) =>
    element(
      "section",
      { className: "card mistake-card" },
      fromServer("caption", caption),
      link("Try it again", address("retry", name, number)),
      fromServer("picture", picture),
    ),
  );
  const aside = `Each move is judged by what you could know, for a strong player from there on. To print this, run boardsim review on ${review.file}`;
  main.className = "review";
  main.replaceChildren(
    element(
      "section",
      { className: "card" },
      element("h1", {}, "Review"),
      element("div", { className: "beside" }, fromServer("summary", review.summary), fromServer("picture", review.graph)),
    ),
    ...mistakes,
    review.slips ? element("section", { className: "card" }, fromServer("scores", review.slips)) : "",
    element("div", { className: "moves" }, link("New game", address()), link("Drill your mistakes", address("drill"))),
    element("p", { className: "aside" }, aside),
  );
}
