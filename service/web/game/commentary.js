/** Tells a screen reader each new move, and keeps the tab's title saying whose turn it is. */
import { bonusInWords } from "../board/cell.js";
import { listOf, phrases } from "../core/language.js";
import { everyone, nameOf, whoWon } from "../core/players.js";
import { setTitle } from "../core/router.js";
import { announce } from "../frame/notices.js";
import { turnInWords } from "./wording.js";

/** @typedef {import("./live.js").LiveGame} LiveGame */

const t = phrases("game/commentary");

export function whoseTurn(/** @type {LiveGame} */ { view, seat }) {
  if (view.to_move === null) return view.result ? whoWon(view, view.result) : "";
  return view.to_move === seat ? t("yours") : t("theirs", { name: nameOf(view.seats[view.to_move].player) });
}

export const titleOf = (/** @type {LiveGame} */ { view, seat }) =>
  `${view.to_move === seat ? `● ${t("yours")} · ` : ""}${everyone(view) || t("game")}`;

export function commentate(/** @type {LiveGame} */ game) {
  /** @type {number | undefined} What had happened before the page opened is not news. */
  let told;
  const state = () => `${game.view.status} ${game.view.result?.winners}`;
  let known = state();
  game.addEventListener("change", () => {
    setTitle(titleOf(game));
    if (!game.isLoaded) return;
    const news = game.turns.slice(told ?? game.turns.length).flatMap((turn) => {
      const bonuses = listOf(Object.values(turn.play?.bonuses ?? {}).map(bonusInWords));
      return [turnInWords(game.view, turn), bonuses && t("covered", { bonuses })];
    });
    if (news.length || known !== state()) announce([...news, whoseTurn(game)].filter(Boolean).join(". "));
    [told, known] = [game.turns.length, state()];
  });
}
