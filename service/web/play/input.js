/** What a tap, a key or a button does. Each changes the state or sends a move, and draws nothing. */
import { inBoardOrder } from "../board/squares.js";
import { BLANK } from "../board/tile.js";
import { Problem } from "../core/api.js";
import { phrases } from "../core/language.js";
import { explain } from "../core/refusals.js";
import { myLastAction } from "../proof/moves.js";
import { askBlank, askSwap, confirmPass, confirmSurrender } from "./questions.js";

/** @typedef {import("./state.js").HandState} HandState */

const t = phrases("play/input");

/** @type {(state: HandState, tile: Tile) => void} A press on a tile of the rack. */
export function pickTile(state, tile) {
  const { draft } = state;
  if (!draft.unlaid.includes(tile)) draft.takeBack(tile);
  else if (draft.cursor && !draft.at(draft.cursor) && draft.takes(tile, draft.cursor))
    put(state, tile, draft.cursor);
  else draft.choose(tile === draft.chosen ? null : tile);
}

/** @type {(state: HandState, square: string | null) => void} A press on the board. */
export function pickSquare(state, square) {
  const { draft } = state;
  const laid = draft.at(square);
  if (!square) return;
  if (draft.chosen) put(state, draft.chosen, square);
  else if (laid) draft.takeBack(laid.tile);
  else if (draft.cursor === square) draft.turn();
  else draft.point(square);
}

/** @type {(state: HandState, tile: Tile, square: string, named?: string) => Promise<void>} `named` is a blank's letter. */
export async function put(state, tile, square, named) {
  const { draft } = state;
  if (!draft.takes(tile, square)) return state.change({ complaint: t("unfit", { square }) });
  const letter = named ?? draft.laid.find((each) => each.tile === tile)?.letter ?? tile.letter;
  const meant = letter === BLANK ? await askBlank(state.alphabet) : letter;
  if (meant && draft.rack.includes(tile) && draft.takes(tile, square)) draft.lay(tile, square, meant);
}

export async function play(/** @type {HandState} */ state) {
  if (!state.mayPlay || state.isPlacing) return;
  // A move that is signed now could be stored later in the turn, if its word were allowed meanwhile.
  if (state.preview.refusedWord) return state.change({ complaint: explain(state.preview.outcome) });
  state.change({ isPlacing: true });
  try {
    await send(state, { type: "place", turn: state.game.view.turn, tiles: inBoardOrder(state.draft.tiles) });
  } finally {
    state.change({ isPlacing: false });
  }
}

export async function swap(/** @type {HandState} */ state) {
  const { turn } = state.game.view;
  const letters = await askSwap(state.draft.rack);
  if (letters) await send(state, { type: "swap", turn, tiles: letters.toSorted() });
}

export async function pass(/** @type {HandState} */ state) {
  const { turn } = state.game.view;
  if (await confirmPass()) await send(state, { type: "pass", turn });
}

export async function surrender(/** @type {HandState} */ state) {
  if (await confirmSurrender()) await send(state, { type: "surrender" });
}

/** @type {(state: HandState, action: import("../signing/history.js").Form) => Promise<void>} */
async function send(state, action) {
  state.preview.cancel();
  const [seen, laid] = [state.game.view.seq, JSON.stringify(state.draft.tiles)];
  try {
    await state.game.act(action);
    state.draft.recall();
  } catch (error) {
    const onlyLacksAnswer =
      error instanceof Problem && error.isPassing && myLastAction(state.game.entries) > seen;
    if (seen === state.game.view.seq && laid === JSON.stringify(state.draft.tiles)) state.preview.heed(error);
    state.change({ complaint: onlyLacksAnswer ? "" : explain(error) });
  }
}
