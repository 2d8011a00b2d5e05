/** Lays typed letters. A word may be typed through the tiles in its way, or with their letters left out. */
import { BLANK } from "../board/tile.js";
import { phrases } from "../core/language.js";
import { put } from "./input.js";
import { hatted, typedLetter } from "./typed-letter.js";

/** @typedef {import("./state.js").HandState} HandState */
/** @typedef {{ letter: string, mark: import("./draft.js").Mark, seq: number }} Stroke `mark` is from just before it. */

const t = phrases("play/keyboard");

/** @type {(state: HandState, key: string, before: Stroke | null) => Stroke} `before` is the key before, if a letter. */
export function type(state, key, before) {
  const { draft, alphabet, game } = state;
  const typed = typedLetter(key, alphabet);
  const isBlank = before?.letter === BLANK;
  const plain = isBlank ? draft.laid[before.mark.laid.length]?.letter : before?.letter;
  const withHat = before?.seq === game.view.seq && hatted(plain, typed, alphabet);
  if (withHat) draft.rewind(before.mark);
  const stroke = { letter: withHat || typed, mark: draft.mark, seq: game.view.seq };
  draft.leaveTile();
  enter(state, stroke.letter, Boolean(withHat) && isBlank);
  return stroke;
}

/** @type {(state: HandState, letter: string, asBlank?: boolean) => void} */
function enter(state, letter, asBlank = false) {
  const { draft } = state;
  const { passed, spelled } = draft;
  if (!asBlank && passed[spelled]?.letter === letter) return draft.spell();
  // Letters that match only the start of the tiles in the way were meant to follow them.
  if (spelled > 0 && spelled < passed.length && draft.cursor) {
    const meant = passed.slice(0, spelled).map((tile) => tile.letter);
    if (!meant.every((each) => lay(state, each, false))) return;
  }
  lay(state, letter, asBlank);
}

/** @type {(state: HandState, letter: string, asBlank: boolean) => boolean} Whether there was a tile and a square. */
function lay(state, letter, asBlank) {
  const { draft, alphabet } = state;
  const square = draft.cursor;
  const offered = draft.isOneAtATime ? draft.rack : draft.unlaid;
  const alike = asBlank ? [] : offered.filter((tile) => tile.letter === letter);
  const blank = alphabet.includes(letter) ? offered.find((tile) => tile.letter === BLANK) : undefined;
  const tile = alike.find((each) => square && draft.takes(each, square)) ?? alike[0] ?? blank;
  if (square && tile) put(state, tile, square, letter === BLANK ? undefined : letter);
  else state.change({ complaint: square ? t("lacking", { letter }) : t("where") });
  return Boolean(square && tile);
}
