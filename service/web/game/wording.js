/** Says a move or an ending in words. */
import { listOf, phrases } from "../core/language.js";
import { nameOf } from "../core/players.js";

const sentence = phrases({
  place: ["{name} played {words} at {square} for {score}", "{name} ludis {words} ĉe {square} por {score}"],
  swap: ["{name} swapped {count} {count|tile|tiles}", "{name} interŝanĝis {count} {count|pecon|pecojn}"],
  pass: ["{name} passed", "{name} pasis"],
  surrender: ["{name} surrendered", "{name} rezignis"],
  timeout: ["{name} ran out of time", "{name} elĉerpis sian tempon"],
});
const brief = phrases({
  swap: ["Swapped {count}", "Interŝanĝis {count}"],
  pass: ["Passed", "Pasis"],
  surrender: ["Surrendered", "Rezignis"],
  timeout: ["Out of time", "Tempo elĉerpita"],
});
const ending = phrases({
  out: ["The last tile was laid", "La lasta peco estis metita"],
  passes: ["Both players stopped laying tiles", "Ambaŭ ludantoj ĉesis meti pecojn"],
  turns: ["The limit of turns was reached", "La limo de vicoj estis atingita"],
});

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
