/** Types a move: arrows to go, letters to lay, Space to turn, Enter to play. */
import { squareOf } from "../board/board.js";
import { BLANK } from "../board/tile.js";
import { isForPage } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { announce } from "../frame/notices.js";
import { play, put } from "./input.js";
import { typedLetter } from "./typed-letter.js";

const t = phrases("play/keyboard");

/** @type {Record<string, string>} The x-system: cx is Ĉ, in an alphabet that has no X. */
const HATTED = { C: "Ĉ", G: "Ĝ", H: "Ĥ", J: "Ĵ", S: "Ŝ", U: "Ŭ" };

/** @type {(state: import("./state.js").HandState, board: import("../board/board.js").Board) => (event: KeyboardEvent) => void} */
export function keyboard(state, board) {
  const { draft } = state;
  /** @type {{ letter: string, square: string } | null} The key before, even if the rack lacked its letter. */
  let previous = null;

  function type(/** @type {string} */ key, /** @type {typeof previous} */ before) {
    const { alphabet } = state;
    const hatted =
      key === "X" &&
      !alphabet.includes("X") &&
      before &&
      HATTED[draft.at(before.square)?.letter ?? before.letter];
    if (hatted && before) {
      const plain = draft.at(before.square);
      if (plain) draft.takeBack(plain.tile);
      draft.point(before.square);
    }
    const letter = hatted || typedLetter(key, alphabet);
    const square = draft.cursor;
    if (!square) return state.change({ complaint: t("where") });
    previous = { letter, square };
    const offered = draft.isOneAtATime ? draft.rack : draft.unlaid;
    const alike = offered.filter((tile) => tile.letter === letter);
    const blank = alphabet.includes(letter) ? offered.find((tile) => tile.letter === BLANK) : undefined;
    const meant =
      hatted && before?.letter === BLANK ? blank : alike.find((each) => draft.takes(each, square));
    const tile = meant ?? alike[0] ?? blank;
    if (tile) put(state, tile, square, letter === BLANK ? undefined : letter);
    else state.change({ complaint: t("lacking", { letter }) });
  }

  function space(/** @type {string} */ square) {
    if (draft.chosen) return put(state, draft.chosen, square);
    if (draft.cursor) draft.turn();
    draft.point(square);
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
      if (!draft.cursor && square && !draft.at(square)) draft.point(square);
      type(key.toUpperCase(), before);
    } else if (key.startsWith("Arrow") && square) {
      draft.point(board.walk(event) ?? square);
    } else return false;
    return true;
  }

  return (event) => {
    if (!isForPage(event) || ["Shift", "CapsLock", "Dead"].includes(event.key)) return;
    const before = previous;
    previous = null;
    if (!press(event, before)) return;
    event.preventDefault();
    if (draft.cursor && !document.querySelector("dialog")) board.cell(draft.cursor).focus();
  };
}
