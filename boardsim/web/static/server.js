// Calls the server, and says so when that takes a while or fails.
/** @import { Calls, Progress } from "./replies" */
import { byId, element } from "./elements.js";

export const COMPILING = "Compiling the game and its players. That happens once, and takes up to a minute.";
const NO_ANSWER =
  "The server did not answer. Your games are saved: if it has stopped, run boardsim play again, and open its new address.";
const SLOW = 600; // milliseconds, after which the page says what it waits for

export class NoAnswer extends Error {}

/** @param {string} text */
export function showError(text) {
  Object.assign(byId("error"), { textContent: text, hidden: !text });
}

/**
 * @template {keyof Calls} Path
 * @param {Path} path
 * @param {Calls[Path][0]} values
 * @returns {Promise<Calls[Path][1]>}
 */
export async function call(path, values, whileWaiting = "") {
  const notice = byId("notice");
  const timer = setTimeout(
    () => whileWaiting && Object.assign(notice, { textContent: whileWaiting, hidden: false }),
    SLOW,
  );
  try {
    const response = await fetch(`api/${path}`, { method: "POST", body: JSON.stringify(values) }).catch(() => null);
    if (!response) throw new NoAnswer(NO_ANSWER);
    const reply = await response.json().catch(() => null);
    if (!reply) throw new NoAnswer("The server failed. Its terminal says why.");
    if (!response.ok) throw new Error(reply.error);
    showError("");
    return reply;
  } finally {
    clearTimeout(timer);
    if (whileWaiting) notice.hidden = true;
  }
}

/** @param {number} milliseconds */
export const pause = milliseconds => new Promise(resolve => setTimeout(resolve, milliseconds));

/**
 * Asks again and again, with a bar in `main`, until the reply is more than its progress. Gives null if the screen is left.
 * @template {keyof Calls} Path
 * @param {HTMLElement} main
 * @param {string} heading
 * @param {Path} path
 * @param {Calls[Path][0]} values
 * @returns {Promise<Exclude<Calls[Path][1], Progress> | null>}
 */
export async function callUntilDone(main, heading, path, values) {
  const bar = element("progress", { ariaLabel: heading });
  main.className = "";
  main.replaceChildren(element("section", { className: "card" }, element("h1", {}, heading), bar));
  while (main.isConnected) {
    /** @type {any} */
    const reply = await call(path, values, COMPILING);
    if (!("progress" in reply)) return reply;
    if (reply.progress) bar.value = reply.progress;
    await pause(200);
  }
  return null;
}
