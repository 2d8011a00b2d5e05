/** What this server can play, fetched once, and the names of its parts. */
import { get, Problem } from "./api.js";
import { phrases } from "./language.js";

const rulesetTitles = phrases("ruleset-titles");
const optionTitles = phrases("option-titles");
const dictionaryTitles = phrases("dictionary-titles");

/** @type {Catalogue | undefined} It lists every version of each ruleset. */
let known;

/** @returns {Promise<Catalogue>} What a new game can be: each ruleset in its latest version only. */
export async function catalogue({ afresh = false } = {}) {
  if (afresh || !known) known = /** @type {Catalogue} */ (await get("/rulesets"));
  return { ...known, rulesets: known.rulesets.filter(isLatest) };
}

/** @type {(name: string, version: number) => Promise<Ruleset>} */
export async function rulesOf(name, version) {
  const find = () => versionsOf(name).find(({ rules }) => rules === version);
  // The server may have been upgraded since this tab asked.
  if (!find()) await catalogue({ afresh: true });
  const found = find();
  if (!found) throw new Problem({ status: 404, code: "not_found", detail: "There are no such rules." });
  return found;
}

/** The rules page of exactly this version. */
export const rulesPath = (/** @type {Ruleset} */ rules) =>
  isLatest(rules) ? `/rules/${rules.name}` : `/rules/${rules.name}/${rules.rules}`;

export const isLatest = (/** @type {Ruleset} */ { name, rules }) =>
  versionsOf(name).every((other) => other.rules <= rules);

const versionsOf = (/** @type {string} */ name) => known?.rulesets.filter((each) => each.name === name) ?? [];

export const dictionaryNamed = (/** @type {string} */ name) =>
  known?.dictionaries.find((each) => each.name === name);

// Where a title has no phrase, it is the server's. So a page that shows one first awaits `catalogue()`.
export const rulesetTitle = (/** @type {string} */ name) =>
  rulesetTitles.or(name, versionsOf(name).find(isLatest)?.title ?? name);
export const dictionaryTitle = (/** @type {string} */ name) =>
  dictionaryTitles.or(name, dictionaryNamed(name)?.title ?? name);
export const optionTitle = (/** @type {string} */ name) => optionTitles.or(name, name);
