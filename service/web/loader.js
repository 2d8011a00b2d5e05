/** Opens the first of the two scripts that `linking.py` makes, and runs each module when it is first imported. */

const $ROOT = new URL(".", import.meta.url).href;

/** @type {Map<string, () => Promise<unknown>>} */
const $defined = new Map();
/** @type {Map<string, Promise<unknown> | undefined>} */
const $started = new Map();

/** @type {(name: string, run: () => Promise<unknown>) => unknown} */
export const $define = (name, run) => $defined.set(name, run);

/** @type {(name: string) => Promise<unknown>} The exports of a module, such as `core/api.js`. */
export async function $load(name) {
  if (!$defined.has(name)) await import(`${$ROOT}rest.js`);
  if (!$started.has(name)) $started.set(name, $defined.get(name)?.());
  return (
    $started.get(name) ?? Promise.reject(new DOMException(`There is no module ${name}`, "NotFoundError"))
  );
}

/** @type {(from: string, path: string) => Promise<unknown>} Stands in for a dynamic import. */
export const $import = (from, path) => $load(new URL(path, $ROOT + from).href.slice($ROOT.length));

// Once the rest of this script has defined its modules.
queueMicrotask(() => $load(document.documentElement.dataset.start ?? ""));
