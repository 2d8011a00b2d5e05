/** Draws the hand from its state: what the move would score, the rack, the buttons and a dragged tile. */
import { worthOf } from "../board/board.js";
import { Problem } from "../core/api.js";
import { h, redraw, set } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { explain } from "../core/refusals.js";
import { button } from "../frame/button.js";
import { whoseTurn } from "../game/commentary.js";
import { offerToAsk } from "../words/asking.js";
import { ghost } from "./ghost.js";
import { rack } from "./rack.js";

/** @typedef {import("./state.js").HandState} HandState */
/** @typedef {Record<"recall" | "shuffle" | "swap" | "pass" | "surrender" | "play", () => unknown>} Presses */

const t = phrases("play/view");

/**
 * @param {HandState} state
 * @param {import("../board/board.js").Board} board
 * @param {Presses & import("./rack.js").TileInput} on
 */
export function handView(state, board, on) {
  const verdict = h("p.verdict", { role: "status" });
  const [tiles, buttons, dragged] = [rack(state.draft, on), tools(state, on), ghost(state, board)];

  function paint() {
    const { complaint, preview, hasLaid, game, requests } = state;
    const wanted = preview.refusedWord && [requests.mine(preview.refusedWord), requests.found.left];
    for (const part of [tiles, buttons, dragged]) part.paint();
    const note = doubling(state);
    redraw(
      verdict,
      [complaint, preview.outcome, hasLaid, game.view.to_move, hint(state), wanted, note],
      () => [verdictOn(state), note && h("small", note)],
    );
  }
  return { element: h("div.hand", verdict, tiles.element, buttons.element), paint };
}

/** @type {(state: HandState, square: string) => import("../board/cell.js").Look} What the draft adds to a square's look. */
export function draftLook({ draft, game }, square) {
  const { tiles, cursor, chosen, step, isOneAtATime } = draft;
  const tile = tiles.find((each) => each.square === square);
  if (tile) return { tile, value: worthOf(game.kinds, tile.letter), state: "draft" };
  const way = isOneAtATime ? "here" : step[1] ? "down" : step[0] > 0 ? "right" : "left";
  return {
    cursor: square === cursor ? way : undefined,
    fits: Boolean(chosen?.faces && draft.takes(chosen, square)),
  };
}

/** @type {(state: HandState, on: Presses) => { element: HTMLElement, paint(): void }} */
function tools(state, on) {
  const score = h("span.worth", { "aria-hidden": true });
  const recall = button(t("recall"), on.recall, { look: "tool", icon: "recall" });
  const shuffle = button(t("shuffle"), on.shuffle, { look: "tool", icon: "shuffle" });
  const swap = button(t("swap"), on.swap, { look: "tool", icon: "swap" });
  const pass = button(t("pass"), on.pass, { look: "tool", icon: "pass" });
  const surrender = button(t("surrender"), on.surrender, { look: "tool", icon: "flag" });
  const play = button([t("play"), score], on.play, { look: "primary" });

  function paint() {
    const { game, draft, hasLaid, isMyTurn } = state;
    const least = game.rules.swap_minimum;
    const { outcome } = state.preview;
    set(recall, { hidden: !hasLaid && !draft.isOneAtATime, disabled: !hasLaid });
    set(shuffle, { hidden: hasLaid || draft.isOneAtATime });
    set(swap, { hidden: least === null, disabled: !isMyTurn || game.view.pool < Number(least) });
    set(pass, { hidden: least === null, disabled: !isMyTurn });
    set(play, { disabled: !state.mayPlay, "aria-busy": state.isPlacing || null });
    score.textContent = outcome && !(outcome instanceof Problem) ? `${outcome.score}` : "";
  }
  return { element: h("div.tools", recall, shuffle, swap, pass, surrender, play), paint };
}

function hint(/** @type {HandState} */ { draft, game }) {
  if (draft.isOneAtATime) return t("triangle");
  if (draft.cursor) return t("pointed");
  return t(game.view.board.length ? "square" : "star");
}

/** A player who leaves out the board's letters may have meant the last key for a tile of their own. */
function doubling(/** @type {HandState} */ { draft: { passed, spelled, unlaid, cursor } }) {
  if (passed.length !== 1 || !spelled || !cursor) return null;
  const [{ letter, square }] = passed;
  return unlaid.some((tile) => tile.letter === letter) && t("doubling", { letter, square });
}

/** @type {(state: HandState) => Child} */
function verdictOn(state) {
  const { complaint, game, hasLaid, isMyTurn } = state;
  const { outcome, refusedWord } = state.preview;
  const offer = refusedWord && offerToAsk(state.requests, refusedWord);
  if (complaint) return [h("span.refusal", complaint), offer];
  if (outcome instanceof Problem) return [h("span.muted", explain(outcome)), offer];
  if (!outcome) return !hasLaid && [h("b.turn", whoseTurn(game)), isMyTurn && h("span.muted", hint(state))];
  const words = outcome.words.map(({ word }) => word).join(" · ") || t("noWord");
  const mayHide = Object.keys(game.rules.board.colours).length > 0;
  return [
    h("b", words),
    h("span", t("points", { score: outcome.score })),
    mayHide && h("small", t("hidden")),
  ];
}
