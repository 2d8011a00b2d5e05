/** Draws the tile that is being dragged, and marks the square that it would land on. */
import { tile as drawTile } from "../board/tile.js";
import { h, redraw, set } from "../core/dom.js";

/** @type {(state: import("./state.js").HandState, board: import("../board/board.js").Board) => { paint(): void }} */
export function ghost(state, board) {
  const element = h("div.ghost", { "aria-hidden": true });

  function paint() {
    board.grid.querySelector(".aimed")?.classList.remove("aimed");
    if (!state.dragged) return element.remove();
    const { tile, aim } = state.dragged;
    const [x, y] = aim ? board.centreOf(aim) : [state.dragged.x, state.dragged.y];
    if (aim) board.cell(aim).classList.add("aimed");
    redraw(element, tile, () => drawTile(tile));
    set(element, { "data-aimed": Boolean(aim), style: { translate: `${x}px ${y}px` } });
    if (!element.isConnected) document.body.append(element);
  }
  return { paint };
}
