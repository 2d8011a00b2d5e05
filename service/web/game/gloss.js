/** What a word means, looked up once. */
import { get, tolerate } from "../core/api.js";
import { h } from "../core/dom.js";

/** @type {Map<string, Promise<string | null>>} */
const known = new Map();

/** @type {(game: import("./live.js").LiveGame, word: string) => Promise<string | null>} */
export function meaningOf({ dictionary, view }, word) {
  if (!dictionary) return Promise.resolve(null);
  // Today's list may lack a word of an earlier one.
  const query = view.dictionary.hash === dictionary.hash ? "" : `?game=${view.id}`;
  const path = `/dictionaries/${encodeURIComponent(dictionary.name)}/words/${encodeURIComponent(word)}${query}`;
  const asked = known.get(path) ?? get(path).then(({ gloss }) => gloss, forget);
  known.set(path, asked);
  return asked;

  function forget(/** @type {unknown} */ error) {
    known.delete(path);
    tolerate(error);
    return null;
  }
}

/** @type {(game: import("./live.js").LiveGame, word: string) => HTMLElement} */
export function gloss(game, word) {
  const element = h("small.gloss", { lang: "en" });
  meaningOf(game, word).then((meaning) => element.append(meaning ?? ""));
  return element;
}
