/** Remembers values in this browser, or for this visit where the browser refuses. */

/** @type {Map<string, unknown>} */
const unsaved = new Map();

/** @type {(name: string) => Json} */
export function recall(name) {
  if (unsaved.has(name)) return unsaved.get(name);
  try {
    return JSON.parse(localStorage.getItem(`vortejo.${name}`) ?? "null");
  } catch {
    return null;
  }
}

/** @type {(name: string, value: unknown) => void} */
export function remember(name, value) {
  try {
    localStorage.setItem(`vortejo.${name}`, JSON.stringify(value));
    unsaved.delete(name);
  } catch {
    unsaved.set(name, value);
  }
}

export function forget(/** @type {string} */ name) {
  unsaved.delete(name);
  try {
    localStorage.removeItem(`vortejo.${name}`);
  } catch {
    // Then it was never saved.
  }
}

/** Whether a value will outlast this visit. */
export const isSaved = (/** @type {string} */ name) => !unsaved.has(name);
