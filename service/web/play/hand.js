/** Puts a player's hand together: input changes the state, and each change of state redraws the view. */
import { squareOf } from "../board/board.js";
import { set } from "../core/dom.js";
import { rescuingFocus } from "../frame/focus.js";
import { drag, preventFling } from "./drag.js";
import { pass, pickSquare, pickTile, play, surrender, swap } from "./input.js";
import { keyboard } from "./keyboard.js";
import { HandState } from "./state.js";
import { handView } from "./view.js";

/**
 * @param {import("../game/live.js").LiveGame} game
 * @param {import("../board/board.js").Board} board
 * @param {() => boolean} isInPlay False for a watcher, and while an earlier move is shown.
 * @param {import("../words/requests.js").Requests} requests
 */
export function playersHand(game, board, isInPlay, requests) {
  const state = new HandState(game, requests);
  const { draft } = state;
  const { element, paint } = handView(state, board, {
    pick: (tile) => pickTile(state, tile),
    grab: (event, tile) => drag(state, board, event, tile),
    recall: () => draft.recall(),
    shuffle: () => draft.shuffle(),
    swap: () => swap(state),
    pass: () => pass(state),
    surrender: () => surrender(state),
    play: () => play(state),
  });
  state.addEventListener("change", () => rescuingFocus(element, () => board.stop, paint));

  set(board.grid, {
    onclick: (event) => isInPlay() && pickSquare(state, squareOf(event.target)),
    onpointerdown: (event) => isInPlay() && drag(state, board, event, draft.at(squareOf(event.target))?.tile),
  });
  for (const origin of [board.grid, element])
    set(origin, { ontouchmove: (event) => preventFling(state, event) });
  const onKey = keyboard(state, board);
  addEventListener("keydown", (event) => isInPlay() && onKey(event), { signal: game.signal });
  return { element, state };
}
