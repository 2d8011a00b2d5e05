/** Chooses English or Esperanto, and fills in phrases. */
import { recall, remember } from "./storage.js";

export const LANGUAGES = { en: "English", eo: "Esperanto" };

const codes = Object.keys(LANGUAGES);
const wishes = [recall("language"), ...navigator.languages.map((tag) => tag.split("-")[0])];

/** @type {string} */
export const language = wishes.find((code) => codes.includes(code)) ?? "en";

export function chooseLanguage(/** @type {string} */ code) {
  remember("language", code);
  location.reload();
}

/**
 * A set of phrases, each in the order of `LANGUAGES`. `{name}` stands for a fact, and `{count|tile|tiles}`
 * picks the singular or the plural by one.
 * @template {string} Key
 * @param {Record<Key, [english: string, esperanto: string]>} table
 */
export function phrases(table) {
  /** @type {(key: Key, facts?: Facts) => string} */
  const say = (key, facts = {}) =>
    table[key][codes.indexOf(language)].replace(/{(\w+)(?:\|(.*?)\|(.*?))?}/g, (_, name, one, many) => {
      if (one === undefined) return `${facts[name] ?? ""}`;
      return facts[name] === 1 ? one : many;
    });
  /** For a key that the server chose, which this client may not know. */
  const or = (/** @type {string} */ key, /** @type {string} */ fallback, /** @type {Facts} */ facts = {}) =>
    Object.hasOwn(table, key) ? say(/** @type {Key} */ (key), facts) : fallback;
  return Object.assign(say, { or });
}

const t = phrases({ and: ["{most} and {last}", "{most} kaj {last}"] });

export function listOf(/** @type {string[]} */ items) {
  if (items.length < 2) return items.join("");
  return t("and", { most: items.slice(0, -1).join(", "), last: items[items.length - 1] });
}

/** Keeps a name that reads right to left from reordering the sentence around it. */
export const isolated = (/** @type {string} */ name) =>
  /[\u0590-\u08ff\ufb1d-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u.test(name)
    ? `\u2068${name}\u2069`
    : name;
