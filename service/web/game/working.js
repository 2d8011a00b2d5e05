/** A play's words, each with the sum behind its score. */
import { bonusInWords, bonusMark } from "../board/cell.js";
import { h } from "../core/dom.js";
import { phrases } from "../core/language.js";

const t = phrases("game/working");

/** @typedef {Pick<Play, "words" | "bonuses" | "full_rack">} Worked */

/** @type {(play: BestPlay) => Worked} */
export const workedOut = ({ words, workings = [], bonuses = {}, full_rack = 0 }) => ({
  words: words.map((word, at) => ({ ...word, working: workings[at] })),
  bonuses,
  full_rack,
});

/** @type {(play: Worked) => Child} The sums alone, to stand under a phone's board. */
export const sums = ({ words, full_rack }) => [
  words.map(({ word, working, score }) =>
    h("li", h("b", word), " ", h("span", `${working} = `), h("b", score)),
  ),
  full_rack > 0 && h("li", t("fullRack"), " ", h("b", `+${full_rack}`)),
];

/** @type {(play: Worked, meaning?: (word: string) => Child) => Child} */
export function working({ words, bonuses, full_rack }, meaning) {
  const covered = Object.entries(bonuses).map(([square, bonus]) =>
    h("span", bonusMark(bonus), `${square} ${bonusInWords(bonus)}`),
  );
  return h(
    "ul.working",
    words.map(({ word, working, score }) =>
      h("li", h("b.word", word), h("span.sum", `${working} =`), h("b", score), meaning?.(word)),
    ),
    full_rack > 0 && h("li", h("span.word", t("fullRack")), h("b", `+${full_rack}`)),
    covered.length > 0 && h("li.covered", covered),
  );
}
