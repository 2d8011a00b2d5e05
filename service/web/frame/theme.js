/** Light or dark: the device's choice, unless the player has made their own. */
import { recall, remember } from "../core/storage.js";

/** @returns {string} */
export const theme = () => recall("theme") ?? "auto";

function applyTheme() {
  document.documentElement.dataset.theme = theme();
}

export function chooseTheme(/** @type {string} */ name) {
  remember("theme", name);
  applyTheme();
}

// At once, since the page is first painted while the catalogue of phrases is on its way.
applyTheme();
