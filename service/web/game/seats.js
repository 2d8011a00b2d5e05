/** The players, with their scores, clocks and banks and, once the game is over, their racks. */
import { tileRow } from "../board/tile.js";
import { h } from "../core/dom.js";
import { dataOf } from "../core/entries.js";
import { phrases } from "../core/language.js";
import { countdown, onClock } from "../core/time.js";
import { icon } from "../frame/icons.js";
import { playerLink } from "../frame/player-link.js";

const t = phrases("game/seats");

/** A game that began with no banks has them from its first gift. */
export const showsBanks = (/** @type {import("./live.js").LiveGame} */ { view, entries }) =>
  ["playing", "ended"].includes(view.status) &&
  (view.seats.some(({ bank }) => bank) ||
    Boolean(view.bank_seconds) ||
    dataOf(entries, "TimeGiven").length > 0);

/** @type {(game: import("./live.js").LiveGame, position: Position, isPresent: boolean) => HTMLElement[]} */
export function seats(game, position, isPresent) {
  const { view, seat: mine } = game;
  return position.seats.map(({ player, score, out: hasLeft, tiles = 0, rack, bank: held }, seat) => {
    const isMoving = isPresent && view.to_move === seat;
    const hasWon = isPresent && view.result?.winners.includes(seat);
    const out = hasLeft && !hasWon;
    const [bank, deadline] = [held ?? 0, isMoving && view.deadline];
    const state = [
      seat === mine && t("you"),
      hasWon && [icon("star"), t("winner")],
      out && t("out"),
      deadline && [h("span.spoken", t("toMove")), icon("play"), countdown(deadline, { before: bank })],
      view.status === "playing" && !isMoving && !out && t("tiles", { count: tiles }),
    ];
    return h(
      "li.seat",
      { "data-moving": isMoving, "data-out": out || !player },
      h("span.name", playerLink(player)),
      player && view.status !== "open" && h("b.score", h("span.spoken", t("score")), score),
      h(
        "small.state",
        state.filter(Boolean).map((part) => h("span", part)),
      ),
      showsBanks(game) &&
        !hasLeft &&
        !(isPresent && view.result) &&
        h(
          "small.bank",
          deadline && icon("play"),
          t("bank"),
          " ",
          deadline ? countdown(deadline, { last: bank }) : onClock(bank),
        ),
      view.status === "ended" && rack && tileRow(rack),
    );
  });
}
