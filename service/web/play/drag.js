/** Drags tiles between rack and board, with a mouse, a pen or a finger. */
import { squareOf } from "../board/board.js";
import { fits, neighbour } from "../board/squares.js";
import { put } from "./input.js";

/** @typedef {import("./state.js").HandState} HandState */

const SLACK_PX = 10;
/** A dragged tile rides above a finger, which would otherwise hide the square that it is aimed at. */
const LIFT_PX = 44;

/** @type {(state: HandState, board: import("../board/board.js").Board, start: PointerEvent, tile: Tile | undefined) => void} */
export function drag(state, board, start, tile) {
  if (!tile || start.button !== 0 || !start.isPrimary) return;
  const { draft } = state;
  const lift = start.pointerType === "touch" ? LIFT_PX : 0;
  const gesture = new AbortController();
  const { signal } = gesture;

  /** @type {(x: number, y: number) => string | null} Over a triangle of the wrong kind, the nearer one beside it. */
  function squareFor(x, y) {
    const under = squareOf(document.elementFromPoint(x, y));
    if (!under || !tile) return null;
    const side = x < board.centreOf(under)[0] ? -1 : 1;
    const square = fits(board.layout, tile, under) ? under : neighbour(board.layout, under, [side, 0]);
    return square && draft.takes(tile, square) ? square : null;
  }

  function move(/** @type {PointerEvent} */ { clientX, clientY }) {
    if (!tile) return;
    if (!state.dragged) {
      if (Math.hypot(clientX - start.clientX, clientY - start.clientY) < SLACK_PX) return;
      draft.choose(tile);
    }
    const [x, y] = [clientX, clientY - lift];
    state.change({ dragged: { tile, x, y, aim: squareFor(x, y) } });
  }

  function end(/** @type {PointerEvent} */ event) {
    gesture.abort();
    if (!state.dragged) return;
    const { tile, aim } = state.dragged;
    state.change({ dragged: null });
    draft.choose(null);
    swallowClick();
    if (event.type === "pointercancel") return;
    const slot = document.elementFromPoint(event.clientX, event.clientY)?.closest(".slot");
    if (aim) put(state, tile, aim);
    else if (slot) draft.reorder(tile, Number(slot.getAttribute("data-place")));
    else draft.takeBack(tile);
  }

  addEventListener("pointermove", move, { signal });
  addEventListener("pointerup", end, { signal });
  addEventListener("pointercancel", end, { signal });
}

/**
 * For `touchmove` on whatever a drag starts from. Chromium takes a brisk drag for a fling, even where nothing
 * scrolls, and would spend the player's next tap on stopping it.
 */
export function preventFling(/** @type {HandState} */ state, /** @type {TouchEvent} */ event) {
  if (event.cancelable && state.dragged) event.preventDefault();
}

/** The browser may follow a drag with a click, which would undo it. A new press, or a key, is no such click. */
function swallowClick() {
  const gesture = new AbortController();
  const options = { capture: true, signal: gesture.signal };
  addEventListener("click", (event) => event.detail > 0 && event.stopPropagation(), options);
  for (const type of ["click", "pointerdown"]) addEventListener(type, () => gesture.abort(), options);
}
