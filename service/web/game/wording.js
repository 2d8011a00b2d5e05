/** Says a move or an ending in words. */
import { listOf, phrases } from "../core/language.js";
import { nameOf } from "../core/players.js";

const sentence = phrases("game/move-sentences");
const brief = phrases("game/move-labels");
const ending = phrases("game/endings");

/** @type {(play: Play) => string[]} A tile that makes no word stands for itself. */
const wordsOf = ({ words, tiles }) =>
  words.length ? words.map(({ word }) => word) : tiles.map(({ letter }) => letter);

/** @type {(view: View, turn: Turn) => string} */
export function turnInWords(view, { type, seat, play, swapped }) {
  const name = nameOf(view.seats[seat].player);
  if (!play) return sentence(type, { name, count: swapped });
  return sentence("place", {
    name,
    words: listOf(wordsOf(play).slice(0, 3)),
    square: squareOfPlay(play),
    score: play.score,
  });
}

export const turnInBrief = (/** @type {Turn} */ { type, play, swapped }) =>
  play ? wordsOf(play)[0] : brief.or(type, type, { count: swapped });

export const squareOfPlay = (/** @type {Play} */ play) => (play.words[0] ?? play.tiles[0]).square;

/** @type {(view: View, result: Result, turns: Turn[]) => string} */
export function endingInWords(view, { reason }, turns) {
  const last = turns.at(-1);
  return ending.or(reason, last ? turnInWords(view, last) : "");
}
