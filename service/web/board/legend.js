/** The key to a board's marks. */
import { h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { bonusInWords, bonusMark } from "./cell.js";

const t = phrases("board/legend");

/** @type {(layout: Layout, bonuses: Bonus[]) => Child} */
export function legend(layout, bonuses) {
  const keys = [
    ...[...new Set(Object.values(layout.colours))].map((colour) =>
      h("li", h("span.swatch", { "data-colour": colour }), t(colour)),
    ),
    ...[...new Set(bonuses)].sort().map((bonus) => h("li", bonusMark(bonus), bonusInWords(bonus))),
  ];
  return keys.length > 0 && h("ul.legend", keys);
}
