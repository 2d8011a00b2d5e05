/** What this server can play, fetched once, and the names of its parts. */
import { get } from "./api.js";
import { phrases } from "./language.js";

const rulesets = phrases("ruleset-titles");
const options = phrases("option-titles");
const dictionaries = phrases("dictionary-titles");

/** @type {Catalogue | undefined} */
let known;

export async function catalogue() {
  known ??= /** @type {Catalogue} */ (await get("/rulesets"));
  return known;
}

export const rulesetTitle = (/** @type {string} */ name) => rulesets.or(name, name);
export const optionTitle = (/** @type {string} */ name) => options.or(name, name);
export const dictionaryTitle = (/** @type {string} */ name) =>
  dictionaries.or(name, known?.dictionaries.find((each) => each.name === name)?.title ?? name);
