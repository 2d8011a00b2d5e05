/** Drags tiles between rack and board, with a mouse, a pen or a finger. */
import { squareOf } from "../board/board.js";
import { tile as drawTile } from "../board/tile.js";
import { h, set } from "../core/dom.js";

const SLACK_PX = 7;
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
    aim = square && tile && draft.takes(tile, square) ? square : null;
    if (aim) board.cell(aim).classList.add("aimed");
  }

  function move(/** @type {PointerEvent} */ { clientX, clientY }) {
    if (!ghost.isConnected) {
      if (Math.hypot(clientX - start.clientX, clientY - start.clientY) < SLACK_PX) return;
      document.body.append(ghost);
      draft.choose(tile ?? null);
    }
    set(ghost, { style: { translate: `${clientX}px ${clientY - lift}px` } });
    aimAt(squareOf(document.elementFromPoint(clientX, clientY - lift)));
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

/** The browser may follow a drag with a click, which would undo it. */
function swallowClick() {
  const brief = new AbortController();
  addEventListener("click", (event) => event.stopPropagation(), { capture: true, signal: brief.signal });
  setTimeout(() => brief.abort());
}
