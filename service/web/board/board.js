/** The board: a grid of squares or triangles that arrow keys and screen readers can walk. */
import { h, set } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { paintCell } from "./cell.js";
import { columnLetter, neighbour, squareAt } from "./squares.js";

/** @typedef {import("./cell.js").Look} Look */

const t = phrases("board/board");

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const range = (/** @type {number} */ length) => [...Array(length).keys()];

/** The square that an event happened on, if any. */
export const squareOf = (/** @type {EventTarget | null} */ target) =>
  (target instanceof Element && target.closest(".cell")?.getAttribute("data-square")) || null;

export class Board {
  /** @type {Map<string, { cell: HTMLElement, painted: string }>} */
  #cells = new Map();
  #stop;

  /** @param {Layout} layout */
  constructor(layout) {
    this.layout = layout;
    const rows = range(layout.rows).map((row) =>
      h(
        "div.cells",
        { role: "row" },
        range(layout.columns).map((column) => this.#cell(column, row)),
      ),
    );
    this.grid = h("div.grid", { role: "grid", "aria-label": t("board") }, rows);
    this.element = h(
      `div.board.${layout.shape}`,
      { style: { "--columns": layout.columns, "--rows": layout.rows } },
      h(
        "div.letters",
        { "aria-hidden": true },
        range(layout.columns).map((column) => h("span", columnLetter(column))),
      ),
      h(
        "div.numbers",
        { "aria-hidden": true },
        range(layout.rows).map((row) => h("span", row + 1)),
      ),
      this.grid,
    );
    this.#stop = layout.stars[0] ?? "A1";
    this.stop.tabIndex = 0;
    this.grid.addEventListener("focusin", (event) => this.#moveStop(squareOf(event.target)));
  }

  /** Repaints only the squares whose look has changed. */
  show(/** @type {(square: string) => Look} */ lookOf) {
    for (const [square, drawn] of this.#cells) {
      const look = lookOf(square);
      const painted = JSON.stringify(look);
      if (painted !== drawn.painted) paintCell(drawn.cell, this.layout, square, look);
      drawn.painted = painted;
    }
  }

  cell(/** @type {string} */ square) {
    return /** @type {HTMLElement} */ (this.#cells.get(square)?.cell);
  }

  /** The square at which the Tab key stops. */
  get stop() {
    return this.cell(this.#stop);
  }

  /** Where a square is in the window. */
  centreOf(/** @type {string} */ square) {
    const { x, y, width, height } = this.cell(square).getBoundingClientRect();
    return [x + width / 2, y + height / 2];
  }

  /** Moves the focus if the key is an arrow, and gives the square reached. */
  walk(/** @type {KeyboardEvent} */ event) {
    const step = ARROWS[event.key];
    if (!step) return null;
    event.preventDefault();
    const square = neighbour(this.layout, this.#stop, step) ?? this.#stop;
    this.cell(square).focus();
    return square;
  }

  /** The whole board is one stop for the Tab key. */
  #moveStop(/** @type {string | null} */ square) {
    if (!square) return;
    this.stop.tabIndex = -1;
    this.cell(square).tabIndex = 0;
    this.#stop = square;
  }

  #cell(/** @type {number} */ column, /** @type {number} */ row) {
    const square = squareAt(column, row);
    const cell = h("div.cell", { role: "gridcell", tabindex: -1, "data-square": square });
    set(cell, { "data-colour": this.layout.colours[square], "data-faces": this.layout.faces[square] });
    this.#cells.set(square, { cell, painted: "" });
    return cell;
  }
}

/**
 * What each square shows in a position.
 * @param {Pick<Position, "board" | "bonuses" | "last">} position
 * @param {Tile[]} kinds
 * @param {LaidTile[]} [suggested]
 * @returns {(square: string) => Look}
 */
export function looksIn({ board, bonuses, last }, kinds, suggested = []) {
  const tiles = new Map([...board, ...suggested].map((tile) => [tile.square, tile]));
  return (square) => {
    const tile = tiles.get(square);
    if (!tile) return { bonus: bonuses[square] };
    const state = suggested.includes(tile) ? "suggested" : last.includes(square) ? "last" : undefined;
    return { tile, value: worthOf(kinds, tile.letter), state, bonus: bonuses[square] };
  };
}

/** @type {(kinds: Tile[], letter: string) => number | undefined} */
export const worthOf = (kinds, letter) => kinds.find((kind) => kind.letter === letter)?.value;
