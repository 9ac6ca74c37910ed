// Shows the screen that the address names.
import { showError } from "./server.js";
import { homeScreen } from "./home.js";
import { playScreen } from "./play.js";
import { reviewScreen } from "./review.js";
import { drillScreen, retryScreen } from "./retry.js";
import { tableScreen } from "./table.js";

const screens = { game: playScreen, review: reviewScreen, retry: retryScreen, drill: drillScreen, table: tableScreen };

function navigate() {
  const [, screen, ...words] = location.hash.split("/").map(decodeURIComponent);
  // A screen that has been left keeps its own element, so its late replies show nowhere.
  const main = document.createElement("main");
  document.querySelector("main").replaceWith(main);
  showError("");
  scrollTo(0, 0);
  (Object.hasOwn(screens, screen) ? screens[screen] : homeScreen)(main, ...words);
}

addEventListener("hashchange", navigate);
addEventListener("unhandledrejection", event => showError(event.reason.message));
navigate();
