/** Which letter a key stands for. */

/** Keyboards that lack Ŭ offer these, which count unless the alphabet has them itself. */
const LIKE_U_BREVE = ["W", "Ù", "Ǔ"];

/** @type {(key: string, alphabet: string[]) => string} */
export function typedLetter(key, alphabet) {
  const letter = key.toUpperCase();
  return LIKE_U_BREVE.includes(letter) && !alphabet.includes(letter) && alphabet.includes("Ŭ") ? "Ŭ" : letter;
}

/** @type {Record<string, string>} */
const HATTED = { C: "Ĉ", G: "Ĝ", H: "Ĥ", J: "Ĵ", S: "Ŝ", U: "Ŭ" };

/** The x-system: cx is Ĉ, in an alphabet that has that letter and no X. */
export const hasXSystem = (/** @type {string[]} */ alphabet) =>
  alphabet.includes("Ĉ") && !alphabet.includes("X");

/** @type {(plain: string | undefined, next: string, alphabet: string[]) => string | undefined} What the two make, if one letter. */
export const hatted = (plain, next, alphabet) =>
  plain && next === "X" && hasXSystem(alphabet) ? HATTED[plain] : undefined;
