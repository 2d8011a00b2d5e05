/** Drags tiles between rack and board, with a mouse, a pen or a finger. */
import { squareOf } from "../board/board.js";
import { fits, neighbour } from "../board/squares.js";
import { tile as drawTile } from "../board/tile.js";
import { h, set } from "../core/dom.js";

const SLACK_PX = 10;
/** A dragged tile rides above a finger, which would otherwise hide the square that it is aimed at. */
const LIFT_PX = 44;

/** @type {(hand: import("./hand.js").Hand, start: PointerEvent, tile: Tile | undefined) => void} */
export function drag(hand, start, tile) {
  if (!tile || start.button !== 0 || !start.isPrimary) return;
  const { draft, board } = hand;
  const ghost = h("div.ghost", { "aria-hidden": true }, drawTile(tile));
  const lift = start.pointerType === "touch" ? LIFT_PX : 0;
  const gesture = new AbortController();
  const { signal } = gesture;
  /** @type {string | null} */
  let aim = null;

  function aimAt(/** @type {string | null} */ square) {
    if (aim) board.cell(aim).classList.remove("aimed");
    aim = square;
    if (aim) board.cell(aim).classList.add("aimed");
  }

  /** @type {(x: number, y: number) => string | null} Over a triangle of the wrong kind, the nearer one beside it. */
  function squareFor(x, y) {
    const under = squareOf(document.elementFromPoint(x, y));
    if (!under || !tile) return null;
    const side = x < centreOf(board.cell(under))[0] ? -1 : 1;
    const square = fits(board.layout, tile, under) ? under : neighbour(board.layout, under, [side, 0]);
    return square && draft.takes(tile, square) ? square : null;
  }

  function move(/** @type {PointerEvent} */ { clientX, clientY }) {
    if (!ghost.isConnected) {
      if (Math.hypot(clientX - start.clientX, clientY - start.clientY) < SLACK_PX) return;
      document.body.append(ghost);
      draft.choose(tile ?? null);
    }
    aimAt(squareFor(clientX, clientY - lift));
    const [x, y] = aim ? centreOf(board.cell(aim)) : [clientX, clientY - lift];
    set(ghost, { "data-aimed": Boolean(aim), style: { translate: `${x}px ${y}px` } });
  }

  function end(/** @type {PointerEvent} */ event) {
    gesture.abort();
    if (!ghost.isConnected || !tile) return;
    const square = aim;
    ghost.remove();
    aimAt(null);
    draft.choose(null);
    swallowClick();
    if (event.type === "pointercancel") return;
    const slot = document.elementFromPoint(event.clientX, event.clientY)?.closest(".slot");
    if (square) hand.put(tile, square);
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
export function preventFling(/** @type {TouchEvent} */ event) {
  if (event.cancelable && document.querySelector(".ghost")) event.preventDefault();
}

function centreOf(/** @type {Element} */ element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

/** The browser may follow a drag with a click, which would undo it. A new press, or a key, is no such click. */
function swallowClick() {
  const gesture = new AbortController();
  const options = { capture: true, signal: gesture.signal };
  addEventListener("click", (event) => event.detail > 0 && event.stopPropagation(), options);
  for (const type of ["click", "pointerdown"]) addEventListener(type, () => gesture.abort(), options);
}
