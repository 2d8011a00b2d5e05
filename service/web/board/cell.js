/** Draws one square or triangle, and says in words all that it shows. */
import { fill, h, set } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { icon } from "../frame/icons.js";

/**
 * @typedef {object} Look
 * @property {LaidTile} [tile]
 * @property {number} [value]
 * @property {"last" | "draft" | "suggested"} [state]
 * @property {Bonus} [bonus]
 * @property {"right" | "left" | "down" | "here"} [cursor]
 * @property {boolean} [fits] Whether the chosen tile can go here.
 */

const t = phrases("board/cell");
const short = phrases("board/bonus-marks");

export const bonusInWords = (/** @type {Bonus} */ bonus) => t(bonus);

export const bonusMark = (/** @type {Bonus} */ bonus) =>
  h(
    "span.bonus",
    { "data-bonus": bonus, "data-mark": bonus === "flame" ? null : short(bonus), "aria-hidden": true },
    bonus === "flame" && icon("flame"),
  );

/** @type {(cell: HTMLElement, layout: Layout, square: string, look: Look) => void} */
export function paintCell(cell, layout, square, { tile, value, state, bonus, cursor, fits }) {
  const isStar = layout.stars.includes(square);
  const ground = layout.colours[square] ?? layout.faces[square];
  const worth = layout.shape === "squares" && !tile?.blank ? value : undefined;
  const words = [
    square,
    tile ? (tile.blank ? t("blank", { letter: tile.letter }) : tile.letter) : t("empty"),
    worth !== undefined && t("worth", { worth }),
    state && t(state),
    bonus && t(bonus),
    !tile && isStar && t("star"),
    !tile && ground && t(ground),
    fits && t("fits"),
  ];
  set(cell, {
    "aria-label": words.filter(Boolean).join(", "),
    "data-bonus": bonus,
    "data-taken": Boolean(tile),
    "data-state": state,
    "data-cursor": cursor,
    "data-fits": Boolean(fits),
  });
  fill(
    cell,
    tile &&
      h(
        "span.laid",
        { "data-blank": Boolean(tile.blank), "data-worth": worth, "aria-hidden": true },
        h("b", tile.letter),
      ),
    bonus && (!tile || state) && bonusMark(bonus),
    isStar && !tile && !bonus && icon("star"),
    isStar && !tile && bonus && h("span.starred", icon("star")),
  );
}
