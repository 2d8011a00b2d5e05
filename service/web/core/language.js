/** Chooses a language, loads its catalogue from languages/, and fills in phrases. */
import { recall, remember } from "./storage.js";

/** @typedef {Omit<typeof import("../languages/en.json"), "language" | "default">} Sections */
/** @typedef {{ name: string, dateLocale?: string, dateStyle?: "short" | "medium" | "long" }} Conventions */

const FALLBACK = "en";

/** @type {Record<string, string>} Each language's own name for itself, by its code. The server lists them. */
export const LANGUAGES = JSON.parse(
  document.querySelector("meta[name=languages]")?.getAttribute("content") ?? "{}",
);

const wishes = [recall("language"), ...navigator.languages.flatMap((tag) => [tag, tag.split("-")[0]])];

/** @type {string} */
export const language = wishes.find((code) => Object.hasOwn(LANGUAGES, code)) ?? FALLBACK;

/** @type {Record<string, Record<string, string>> & { language: Conventions }} */
const sections = { language: { name: "" } };
await readPhrases(`${language}.first.json`);

/** The server divides a catalogue as it does the scripts. */
export async function readPhrases(/** @type {string} */ file) {
  Object.assign(sections, await (await fetch(new URL(`../languages/${file}`, import.meta.url))).json());
}

// A browser that does not know the language would otherwise use the plurals of its own interface.
const plurals = new Intl.PluralRules([language, FALLBACK]);

export const { dateLocale = language, dateStyle = "medium" } = sections.language;

export function chooseLanguage(/** @type {string} */ code) {
  remember("language", code);
  location.reload();
}

/**
 * One section of the catalogue: `phrases("play/rack")("back", { letter, square })`.
 * @template {keyof Sections} Section
 * @param {Section} section
 */
export function phrases(section) {
  const table = sections[section];
  /** @type {(key: keyof Sections[Section] & string, facts?: Facts) => string} */
  const say = (key, facts = {}) => filled(table[key], facts);
  /** For a key that the server chose, which the catalogue may lack. */
  const or = (/** @type {string} */ key, /** @type {string} */ fallback, /** @type {Facts} */ facts = {}) =>
    Object.hasOwn(table, key) ? filled(table[key], facts) : fallback;
  return Object.assign(say, { or, keys: Object.keys(table) });
}

/**
 * `{name}` stands for a fact, and `{count|one:tile|other:tiles}` for the form that suits a number.
 * @type {(phrase: string, facts: Facts) => string}
 */
function filled(phrase, facts) {
  return phrase.replace(/{(\w+)(?:\|(.*?))?}/g, (_, name, /** @type {string | undefined} */ choices) => {
    if (choices === undefined) return `${facts[name] ?? ""}`;
    const forms = Object.fromEntries(choices.split("|").map((form) => form.split(/:(.*)/)));
    return forms[plurals.select(Number(facts[name]))] ?? forms.other;
  });
}

const t = phrases("core/language");

export function listOf(/** @type {string[]} */ items) {
  if (items.length < 2) return items.join("");
  return t("and", { most: items.slice(0, -1).join(", "), last: items[items.length - 1] });
}

/** A name or a text as it is, but the API's `(erased)`, `(removed)` or `(altered)` in this language. */
export const readable = (/** @type {string} */ text) => phrases("placeholders").or(text, text);

/** Keeps a name that reads right to left from reordering the sentence around it. */
export const isolated = (/** @type {string} */ name) =>
  /[\u0590-\u08ff\ufb1d-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u.test(name)
    ? `\u2068${name}\u2069`
    : readable(name);
