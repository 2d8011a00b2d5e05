/** Which letter a key stands for. */

/** Keyboards that lack Ŭ offer these, which count unless the alphabet has them itself. */
const LIKE_U_BREVE = ["W", "Ù", "Ǔ"];

/** @type {(key: string, alphabet: string[]) => string} */
export function typedLetter(key, alphabet) {
  const letter = key.toUpperCase();
  return LIKE_U_BREVE.includes(letter) && !alphabet.includes(letter) && alphabet.includes("Ŭ") ? "Ŭ" : letter;
}
