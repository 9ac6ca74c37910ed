// Calls the server, and says so when that takes a while or fails.
const notice = document.getElementById("notice");
const error = document.getElementById("error");

export const COMPILING = "Compiling the game and its players. That happens once, and takes up to a minute.";
const STOPPED = "The server has stopped. Your games are saved: run boardsim play again, and open its new address.";

export function showError(text) {
  error.textContent = text;
  error.hidden = !text;
}

export async function call(path, values = {}, whileWaiting = "") {
  const timer = whileWaiting && setTimeout(() => Object.assign(notice, { textContent: whileWaiting, hidden: false }), 600);
  try {
    const response = await fetch(`api/${path}`, { method: "POST", body: JSON.stringify(values) }).catch(() => null);
    if (!response) throw new Error(STOPPED);
    const reply = await response.json().catch(() => ({ error: "The server failed. Its terminal says why." }));
    if (!response.ok) throw new Error(reply.error);
    showError("");
    return reply;
  } finally {
    clearTimeout(timer);
    if (whileWaiting) notice.hidden = true;
  }
}

export const pause = milliseconds => new Promise(resolve => setTimeout(resolve, milliseconds));

// Asks again and again, with a bar in `main`, until the reply is more than its progress.
export async function callUntilDone(main, heading, path, values) {
  const bar = Object.assign(document.createElement("progress"), { ariaLabel: heading });
  main.replaceChildren(Object.assign(document.createElement("h1"), { textContent: heading }), bar);
  while (main.isConnected) {
    const reply = await call(path, values, COMPILING);
    if (!("progress" in reply)) return reply;
    if (reply.progress) bar.value = reply.progress;
    await pause(200);
  }
}
