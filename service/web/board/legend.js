/** The key to a board's marks. */
import { h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { bonusInWords, bonusMark } from "./cell.js";

const t = phrases({
  blue: [
    "Blue, dotted: one square of the four is a triple letter",
    "Blua, kun punktoj: unu el la kvar kampoj triobligas literon",
  ],
  green: [
    "Green, plain: one square of the four is a double word",
    "Verda, sen punktoj: unu el la kvar kampoj duobligas vorton",
  ],
});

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
