/** What a tap, a key or a button does. Each changes the state or sends a move, and draws nothing. */
import { inBoardOrder } from "../board/squares.js";
import { BLANK } from "../board/tile.js";
import { Problem } from "../core/api.js";
import { phrases } from "../core/language.js";
import { explain } from "../core/refusals.js";
import { toast } from "../frame/notices.js";
import { myLastAction } from "../proof/moves.js";
import { askBlank, askSwap, confirmPass, confirmSurrender } from "./questions.js";

/** @typedef {import("./state.js").HandState} HandState */

const t = phrases("play/input");
const refusal = phrases("refusals");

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
  const meant = letter === BLANK ? await askBlank(state.alphabet, state.game.thisPart) : letter;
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
  const { view, thisTurn } = state.game;
  const { turn, ending_moves: ending = [] } = view;
  const letters = await inTime(state, thisTurn, askSwap(state.draft.rack, ending.includes("swap"), thisTurn));
  if (letters) await send(state, { type: "swap", turn, tiles: letters.toSorted() });
}

export async function pass(/** @type {HandState} */ state) {
  const { view, thisTurn } = state.game;
  const { turn, ending_moves: ending = [] } = view;
  if (await inTime(state, thisTurn, confirmPass(ending.includes("pass"), thisTurn)))
    await send(state, { type: "pass", turn });
}

export async function surrender(/** @type {HandState} */ state) {
  const { thisPart } = state.game;
  if (await inTime(state, thisPart, confirmSurrender(thisPart))) await send(state, { type: "surrender" });
}

/**
 * The answer to a question. If the game overtook it, the player is told.
 * @template Answer
 * @param {HandState} state
 * @param {AbortSignal} moment
 * @param {Promise<Answer>} asked
 */
async function inTime({ game }, moment, asked) {
  const answer = await asked;
  if (!moment.aborted) return answer;
  if (!game.signal.aborted) toast(refusal("moved_on"));
  return undefined;
}

/** @type {(state: HandState, action: import("../signing/history.js").Form) => Promise<void>} */
async function send(state, action) {
  state.preview.cancel();
  const [seen, laid] = [state.game.view.seq, JSON.stringify(state.draft.tiles)];
  try {
    await state.game.act(action);
    state.draft.recall();
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    if (error.isPassing && myLastAction(state.game.entries) > seen) return state.change({ complaint: "" });
    if (seen === state.game.view.seq && laid === JSON.stringify(state.draft.tiles)) state.preview.heed(error);
    state.change({ complaint: explain(error), isCut: error.code === "unreachable" });
    const isOvertaken = error.status === 409;
    // Catching up clears the complaint, and may take the hand away.
    if (isOvertaken) toast(state.complaint);
    if (isOvertaken || state.isCut) state.game.catchUp();
  }
}
