// Asking a question: one of the game's, or a habit of one's own.
/** @import { Clause, QuestionRow } from "./replies" */
import { aside, button, card, element, fill, fromServer, row } from "./elements.js";
import { habitBuilder } from "./habit_builder.js";
import { call, pause } from "./server.js";
import { gameMenu, gameNamed } from "./settings.js";
import { TableForm } from "./table_choice.js";

/** @param {HTMLElement} main @param {string} [name] @param {string} [first] A question to answer at once. */
export async function askScreen(main, name, first) {
  const game = gameNamed(name);
  const { questions, terms } = await call("questions", { game: game.name });
  const rules = Object.fromEntries(game.options.map(option => [option.name, game.presets[0].value[option.name]]));
  const answer = card(aside("Choose a question, or put one of your own together."));
  answer.classList.add("answer");
  /** @type {string | Clause[] | null} */
  let lastAsked = null;
  let latest = 0;
  const table = new TableForm(
    game,
    { players: game.usual, seat: 0, opponents: [game.baseline], rules },
    false,
    () => lastAsked && ask(lastAsked),
  );

  /** @param {string | Clause[]} question @returns {Promise<void>} */
  async function ask(question) {
    const asked = ++latest;
    lastAsked = question;
    const { players, opponents, rules } = table.choice;
    const waited = aside("");
    const meanwhile = element("div");
    const title = questions.find(({ name }) => name === question)?.title ?? "Your habit";
    const stop = async () => {
      latest++;
      lastAsked = null;
      fill(answer, aside("Stopped."));
      await call("ask/stop", {});
    };
    fill(
      answer,
      element("h2", {}, title),
      element("progress", { ariaLabel: "Playing the games" }),
      waited,
      button("Stop", stop),
      meanwhile,
    );
    answer.scrollIntoView({ block: "nearest" });
    while (asked === latest && main.isConnected) {
      const reply = await call("ask", { game: game.name, question, players, opponents: opponents[0], rules }).catch(
        error => error,
      );
      if (asked !== latest) return;
      if (reply instanceof Error) return fill(answer, element("p", { role: "alert" }, reply.message));
      if (reply.page) return fill(answer, element("h2", {}, reply.page.title), fromServer("page", reply.page.html));
      fill(
        waited,
        `Playing the games: ${reply.seconds} seconds so far. That can take a minute or two, and you can play meanwhile.`,
      );
      if (reply.meanwhile && !meanwhile.firstChild) {
        const lead = element(
          "h3",
          {},
          `Meanwhile, the answer for ${game.usual} players, with figures for other numbers`,
        );
        fill(meanwhile, lead, fromServer("page", reply.meanwhile.html));
      }
      await pause(400);
    }
  }

  const list = element("ul", { className: "questions" });
  const search = element("input", {
    type: "search",
    placeholder: "Search the questions",
    ariaLabel: "Search the questions",
  });
  search.oninput = () => {
    const found = matching(questions, search.value);
    fill(
      list,
      found.map(({ name, title }) =>
        element(
          "li",
          {},
          button(title, () => ask(name)),
        ),
      ),
      found.length === 0 && aside("No question has those words. You can put your own together below."),
    );
  };
  search.dispatchEvent(new Event("input"));
  main.className = "asking";
  fill(
    main,
    element(
      "div",
      {},
      card(row(element("h1", {}, "Ask a question"), gameMenu("ask", game)), table.box, search, list),
      card(element("h2", {}, "A habit of your own"), habitBuilder(game.name, terms, ask)),
    ),
    answer,
  );
  if (first) await ask(first);
}

/** Returns the questions that have any of the typed words. Rarer words, and those in a title, count for more. @param {QuestionRow[]} questions @param {string} typed */
function matching(questions, typed) {
  const words = typed.toLowerCase().match(/[\p{L}\d]+/gu) ?? [];
  if (words.length === 0) return questions;
  const has = (/** @type {string} */ text, /** @type {string} */ word) =>
    ` ${text.toLowerCase()}`.includes(` ${word.slice(0, 5)}`);
  const score = (/** @type {QuestionRow} */ question) => {
    let sum = 0;
    for (const word of words.filter(word => has(question.words, word))) {
      sum += (has(question.title, word) ? 2 : 1) / questions.filter(other => has(other.words, word)).length;
    }
    return sum;
  };
  return questions.filter(score).toSorted((one, other) => score(other) - score(one));
}
