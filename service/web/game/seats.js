/** The players, with their scores, clocks and banks and, once the game is over, their racks. */
import { tileRow } from "../board/tile.js";
import { h, redraw } from "../core/dom.js";
import { dataOf } from "../core/entries.js";
import { phrases } from "../core/language.js";
import { countdown, onClock } from "../core/time.js";
import { keepingFocus } from "../frame/focus.js";
import { icon } from "../frame/icons.js";
import { playerLink } from "../frame/player-link.js";
import { narrowName } from "./narrow-name.js";

/** @typedef {import("./live.js").LiveGame} LiveGame */

const t = phrases("game/seats");
const said = phrases("game/screen");

export function seatList(/** @type {LiveGame} */ game) {
  const element = h("ol.seats", { "aria-label": said("players"), "data-many": game.view.seats.length > 2 });

  /** @type {(position: Position, isPresent: boolean) => void} */
  const paint = (position, isPresent) =>
    keepingFocus(element, () =>
      redraw(element, [position.seats, game.view.seq, isPresent, showsBanks(game)], () =>
        seats(game, position, isPresent),
      ),
    );
  return { element, paint };
}

/** A game that began with no banks has them from its first gift. */
const showsBanks = (/** @type {LiveGame} */ { view, entries }) =>
  ["playing", "ended"].includes(view.status) &&
  (view.seats.some(({ bank }) => bank) ||
    Boolean(view.bank_seconds) ||
    dataOf(entries, "TimeGiven").length > 0);

/** @type {(game: LiveGame, position: Position, isPresent: boolean) => HTMLElement[]} */
function seats(game, position, isPresent) {
  const { view, seat: mine } = game;
  // Whoever has left would take a running clock for their own.
  const showsClock = !view.seats[mine]?.out;
  return position.seats.map(({ player, score, out: hasLeft, tiles = 0, rack, bank: held }, seat) => {
    const isMoving = isPresent && view.to_move === seat;
    const hasWon = isPresent && view.result?.winners.includes(seat);
    const out = hasLeft && !hasWon;
    const [bank, deadline] = [held ?? 0, isMoving && showsClock && view.deadline];
    const state = [
      seat === mine && h("span.you", t("you")),
      hasWon && h("span", icon("star"), t("winner")),
      out && h("span", t("out")),
      isMoving &&
        h(
          "span.moving",
          h("span.spoken", t("toMove")),
          icon("play"),
          deadline && countdown(deadline, { before: bank }),
        ),
      view.status === "playing" && !isMoving && !out && h("span.held", t("tiles", { count: tiles })),
    ];
    return h(
      "li.seat",
      { "data-moving": isMoving, "data-out": out || !player },
      h("span.name", player?.bot ? narrowName(player) : playerLink(player)),
      player && view.status !== "open" && h("b.score", h("span.spoken", t("score")), score),
      h("small.state", state),
      showsBanks(game) &&
        !hasLeft &&
        !(isPresent && view.result) &&
        h(
          "small.bank",
          deadline && icon("play"),
          h("span.label", t("bank"), " "),
          deadline ? countdown(deadline, { last: bank }) : onClock(bank),
        ),
      view.status === "ended" && rack && tileRow(rack),
    );
  });
}
