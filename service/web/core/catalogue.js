/** What this server can play, fetched once, and the names of its parts. */
import { get } from "./api.js";
import { phrases } from "./language.js";

const t = phrases({
  vortludo: ["Vortludo", "Vortludo"],
  triwordz: ["Triwordz", "Triwordz"],
  classic: ["Classic", "Klasika"],
  "dictionary en": ["English", "La angla"],
  "dictionary en-triwordz": ["English", "La angla"],
  "dictionary eo": ["Esperanto", "Esperanto"],
  "option bonuses": ["Bonus squares", "Premiaj kampoj"],
  "option hidden": ["Hidden", "Kaŝitaj"],
  "option shown": ["Shown", "Videblaj"],
  "option across": ["Words read", "Vortoj legiĝas"],
  "option left-to-right": ["Left to right", "Dekstren"],
  "option right-to-left": ["Right to left", "Maldekstren"],
});

/** @type {Catalogue | undefined} */
let known;

export async function catalogue() {
  known ??= /** @type {Catalogue} */ (await get("/rulesets"));
  return known;
}

export const rulesetTitle = (/** @type {string} */ name) => t.or(name, name);
export const optionTitle = (/** @type {string} */ name) => t.or(`option ${name}`, name);
export const dictionaryTitle = (/** @type {string} */ name) =>
  t.or(`dictionary ${name}`, known?.dictionaries.find((each) => each.name === name)?.title ?? name);
