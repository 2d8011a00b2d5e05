/** Draws a tile off the board, and says it in words. */
import { h } from "../core/dom.js";
import { phrases } from "../core/language.js";

export const BLANK = "?";

const t = phrases("board/tile");

export function tileInWords(/** @type {Tile} */ { letter, value, faces }) {
  if (letter === BLANK) return t("blank");
  return t(faces ?? "worth", { letter, value });
}

export function tile(/** @type {Tile} */ { letter, value, faces }) {
  const isBlank = letter === BLANK;
  return h(
    "span.tile",
    {
      "data-faces": faces,
      "data-worth": faces || isBlank ? null : value,
      role: "img",
      "aria-label": tileInWords({ letter, value, faces }),
    },
    h("b", isBlank ? "" : letter),
  );
}

export const tileRow = (/** @type {Tile[]} */ tiles) => h("span.tile-row", tiles.map(tile));
