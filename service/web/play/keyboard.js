/** Types a move: arrows to go, letters to lay, Space to turn, Enter to play. */
import { squareOf } from "../board/board.js";
import { isForPage } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { announce } from "../frame/notices.js";
import { play, put } from "./input.js";
import { type } from "./typing.js";

const t = phrases("play/keyboard");

/** @type {(state: import("./state.js").HandState, board: import("../board/board.js").Board) => (event: KeyboardEvent) => void} */
export function keyboard(state, board) {
  const { draft } = state;
  /** @type {import("./typing.js").Stroke | null} The key before, even if the rack lacked its letter. */
  let previous = null;
  const forget = () => (previous = null);
  addEventListener("pointerdown", forget, { signal: state.game.signal });

  function space(/** @type {string} */ square) {
    if (draft.chosen) return put(state, draft.chosen, square);
    if (draft.cursor) draft.turn();
    draft.beginAt(square);
    announce(t(draft.direction));
  }

  /** @type {(event: KeyboardEvent, before: typeof previous) => boolean} Whether the key was used. */
  function press(event, before) {
    const { key } = event;
    const square = squareOf(event.target);
    const isOnControl = event.target instanceof Element && event.target.matches("button, a, summary");
    if (key === "Escape") draft.recall();
    else if (key === "Backspace" || key === "Delete") draft.undo();
    else if (key === " " && square) space(square);
    else if (key === "Enter" && square && draft.chosen) put(state, draft.chosen, square);
    else if (key === "Enter" && !isOnControl) play(state);
    else if (/^[\p{L}?]$/u.test(key)) {
      if (!draft.cursor && square && !draft.at(square) && !before) draft.beginAt(square);
      previous = type(state, key, before);
    } else if (key.startsWith("Arrow") && square) {
      draft.beginAt(board.walk(event) ?? square);
    } else return false;
    return true;
  }

  return (event) => {
    if (!isForPage(event) || ["Shift", "CapsLock", "Dead"].includes(event.key)) return;
    const before = previous;
    forget();
    if (!press(event, before)) return;
    event.preventDefault();
    if (draft.cursor && !document.querySelector("dialog")) board.cell(draft.cursor).focus();
  };
}
