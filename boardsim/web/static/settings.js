// What a person has chosen, which the server keeps; and the games that they can choose from.
/** @import { GameChoices, Settings } from "./replies" */
import { address, button, element, menu } from "./elements.js";
import { call } from "./server.js";

/** @type {Settings} */
export let settings;
/** @type {GameChoices[]} */
export let games;
let saving = Promise.resolve();

export async function loadSettings() {
  [settings, { games }] = await Promise.all([call("settings", {}), call("games", {})]);
  document.documentElement.dataset.theme = settings.theme;
}

/** @param {Partial<Settings>} changes */
export function changeSettings(changes) {
  Object.assign(settings, changes);
  const save = async () => void (await call("settings/keep", { settings }));
  saving = saving.then(save, save);
}

/** Returns the game with this name, or else the one that was chosen last. @param {string} [name] */
export const gameNamed = name => games.find(game => game.name === (name || settings.game)) ?? games[0];

/**
 * Returns a menu that opens the same screen for another game.
 * @param {string} screen
 * @param {GameChoices} chosen
 */
export function gameMenu(screen, chosen) {
  const choices = games.map(game => ({ value: game, words: game.title }));
  const made = menu(choices, chosen, game => {
    changeSettings({ game: game.name });
    location.hash = address(screen, game.name);
  });
  made.ariaLabel = "Game";
  return made;
}

/**
 * @param {"coach" | "paced"} key
 * @param {string} words
 */
export function checkbox(key, words, onchange = () => {}) {
  const box = element("input", { type: "checkbox", checked: settings[key] });
  box.onchange = () => {
    changeSettings({ [key]: box.checked });
    onchange();
  };
  return element("label", { className: "setting" }, box, words);
}

export function themeButton() {
  const turn = () => {
    const isDark =
      settings.theme === "system" ? matchMedia("(prefers-color-scheme: dark)").matches : settings.theme === "dark";
    changeSettings({ theme: isDark ? "light" : "dark" });
    document.documentElement.dataset.theme = settings.theme;
  };
  return button("◐", turn, { className: "theme", ariaLabel: "Light or dark", title: "Light or dark" });
}
