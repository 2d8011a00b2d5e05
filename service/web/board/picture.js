/** A board to look at, not to play on: a position, or a sketch of part of one. */
import { h } from "../core/dom.js";
import { Board, looksIn } from "./board.js";
import { squareAt } from "./squares.js";

/** @type {Record<string, Bonus>} */
const MARKS = { "2l": "letter2", "3l": "letter3", "2w": "word2", "3w": "word3", "3f": "flame" };

/** @type {(layout: Layout, position: Pick<Position, "board" | "bonuses" | "last">, kinds: Tile[], label: string) => HTMLElement} */
export function picture(layout, position, kinds, label) {
  const board = new Board(layout);
  board.show(looksIn(position, kinds));
  board.element.inert = true;
  return h("div.picture", label ? { role: "img", "aria-label": label } : {}, board.element);
}

/**
 * Each row lists its squares: `.` is empty, `*` a star, `D` a tile, `D!` a new one, `3l` or `D!3l` a bonus.
 * @type {(rules: Ruleset, kinds: Tile[], rows: string[], label?: string) => HTMLElement}
 */
export function sketch(rules, kinds, rows, label = "") {
  const marks = rows.map((row) => row.trim().split(/ +/));
  /** @type {Layout} */
  const layout = { ...rules.board, columns: marks[0].length, rows: marks.length, stars: [] };
  /** @type {Pick<Position, "board" | "bonuses" | "last">} */
  const position = { board: [], bonuses: {}, last: [] };
  marks.forEach((line, row) => {
    line.forEach((mark, column) => {
      const square = squareAt(column, row);
      const [, letter, isNew, bonus] = /^(\p{Lu})?(!)?(\d\w)?/u.exec(mark) ?? [];
      if (mark === "*") layout.stars.push(square);
      if (letter) position.board.push({ square, letter });
      if (isNew) position.last.push(square);
      if (bonus) position.bonuses[square] = MARKS[bonus];
    });
  });
  const element = picture(layout, position, kinds, label);
  element.classList.add("sketch");
  return element;
}
