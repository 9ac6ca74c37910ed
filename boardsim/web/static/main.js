// Shows the screen that the address names.
import { askScreen } from "./ask.js";
import { ignoreDoubleClicks } from "./double_clicks.js";
import { drillScreen } from "./drill.js";
import { byId } from "./elements.js";
import { homeScreen } from "./home.js";
import { playScreen } from "./play.js";
import { progressScreen } from "./progress.js";
import { mistakesScreen } from "./puzzle.js";
import { cardScreen, guideScreen } from "./read.js";
import { reviewScreen } from "./review.js";
import { showError } from "./server.js";
import { loadSettings, themeButton } from "./settings.js";
import { tableScreen } from "./table.js";
import { showTips } from "./tips.js";

/** @type {Record<string, (main: HTMLElement, ...words: string[]) => Promise<unknown>>} */
const screens = {
  game: playScreen,
  review: reviewScreen,
  mistakes: mistakesScreen,
  progress: progressScreen,
  drill: drillScreen,
  table: tableScreen,
  ask: askScreen,
  guide: guideScreen,
  card: cardScreen,
};

function navigate() {
  const [, screen, ...words] = location.hash.split("/").map(decodeURIComponent);
  // A screen that has been left keeps its own element, so its late replies show nowhere.
  const main = document.createElement("main");
  document.querySelector("main")?.replaceWith(main);
  showError("");
  byId("tip").hidden = true;
  scrollTo(0, 0);
  (Object.hasOwn(screens, screen) ? screens[screen] : homeScreen)(main, ...words);
}

addEventListener("unhandledrejection", event => showError(event.reason.message));
ignoreDoubleClicks();
showTips();
await loadSettings();
document.querySelector("nav")?.append(themeButton());
addEventListener("hashchange", navigate);
navigate();
