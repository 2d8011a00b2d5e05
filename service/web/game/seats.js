/** The players, with their scores, the clock and, once the game is over, their racks. */
import { tileRow } from "../board/tile.js";
import { h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { countdown } from "../core/time.js";
import { icon } from "../frame/icons.js";
import { playerLink } from "../frame/player-link.js";

const t = phrases("game/seats");

/** @type {(game: import("./live.js").LiveGame, position: Position, isPresent: boolean) => HTMLElement[]} */
export function seats({ view, seat: mine }, position, isPresent) {
  return position.seats.map(({ player, score, out: hasLeft, tiles = 0, rack }, seat) => {
    const isMoving = isPresent && view.to_move === seat;
    const hasWon = isPresent && view.result?.winners.includes(seat);
    const out = hasLeft && !hasWon;
    const state = [
      seat === mine && t("you"),
      hasWon && [icon("star"), t("winner")],
      out && t("out"),
      isMoving && view.deadline && [h("span.spoken", t("toMove")), icon("play"), countdown(view.deadline)],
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
      view.status === "ended" && rack && tileRow(rack),
    );
  });
}
