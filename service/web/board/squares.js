/** Names squares and finds their neighbours. A1 is at the top left. */

/** @type {(column: number, row: number) => string} Both count from 0. */
export const squareAt = (column, row) => `${columnLetter(column)}${row + 1}`;

export const columnLetter = (/** @type {number} */ column) => String.fromCharCode(65 + column);

/** @type {(square: string) => [column: number, row: number]} */
const placeOf = (square) => [square.charCodeAt(0) - 65, Number(square.slice(1)) - 1];

/** @type {(tiles: LaidTile[]) => LaidTile[]} Row by row from the top left, as an event lists them. */
export const inBoardOrder = (tiles) =>
  tiles.toSorted((one, other) => {
    const [[column, row], [otherColumn, otherRow]] = [placeOf(one.square), placeOf(other.square)];
    return row - otherRow || column - otherColumn;
  });

/** @type {(layout: Layout, square: string, step: number[]) => string | null} Null beyond the edge. */
export function neighbour(layout, square, [right, below]) {
  const [column, row] = placeOf(square);
  const [x, y] = [column + right, row + below];
  return x >= 0 && x < layout.columns && y >= 0 && y < layout.rows ? squareAt(x, y) : null;
}

/** @type {(options: Record<string, string>, direction: Direction) => number[]} The way that words read. */
export function stepOf(options, direction) {
  if (direction === "down") return [0, 1];
  return [options.across === "right-to-left" ? -1 : 1, 0];
}

/** @type {(layout: Layout, tile: Tile, square: string) => boolean} */
export const fits = (layout, { faces }, square) =>
  !faces || faces === "either" || faces === layout.faces[square];

/** @type {(layout: Layout, board: LaidTile[], square: string, step: number[]) => LaidTile[]} In reading order. */
export function runThrough(layout, board, square, step) {
  /** @type {(from: string, way: number[]) => LaidTile[]} */
  function beyond(from, way) {
    const tile = board.find((laid) => laid.square === neighbour(layout, from, way));
    return tile ? [tile, ...beyond(tile.square, way)] : [];
  }
  const before = beyond(
    square,
    step.map((part) => -part),
  ).reverse();
  return [...before, ...board.filter((laid) => laid.square === square), ...beyond(square, step)];
}
