/** Remembers values in this browser, or for this visit where the browser refuses. */

/** The server can give this value again, so it gives way when the browser has no room for another. */
export const SPARE = "last-seen";

/** @type {Map<string, unknown>} */
const unsaved = new Map();

/** A page for other sites to frame knows nothing of its visitor. Its address chooses its language and theme. */
const isEmbedded = document.documentElement.dataset.start === "embed/main.js";
if (isEmbedded) {
  const query = new URLSearchParams(location.search);
  unsaved.set("language", query.get("lang")).set("theme", query.get("theme"));
}

function store() {
  if (isEmbedded) throw new Error("An embedded page stores nothing.");
  return localStorage;
}

/** @type {(name: string) => Json} */
export function recall(name) {
  if (unsaved.has(name)) return unsaved.get(name);
  try {
    return JSON.parse(store().getItem(`vortejo.${name}`) ?? "null");
  } catch {
    return null;
  }
}

/** @type {(name: string, value: unknown) => void} */
export function remember(name, value) {
  unsaved.delete(name);
  if (save(name, value)) return;
  remove(SPARE);
  if (!save(name, value)) unsaved.set(name, value);
}

export function forget(/** @type {string} */ name) {
  unsaved.delete(name);
  remove(name);
}

/** @type {(name: string, value: unknown) => boolean} */
function save(name, value) {
  try {
    store().setItem(`vortejo.${name}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

function remove(/** @type {string} */ name) {
  try {
    store().removeItem(`vortejo.${name}`);
  } catch {
    // Then it was never saved.
  }
}

/** Whether a value will outlast this visit. */
export const isSaved = (/** @type {string} */ name) => !unsaved.has(name);
