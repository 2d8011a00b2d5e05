/** Shows the player's games as they last were, and says that they may have moved on. */
import { picture } from "../board/picture.js";
import { tileRow } from "../board/tile.js";
import { h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { everyone, nameOf } from "../core/players.js";
import { mySeat } from "../core/session.js";
import { moment } from "../core/time.js";
import { lastSeen } from "./kept.js";

/** @typedef {import("./kept.js").Seen} Seen */

const t = phrases("offline/last-seen");

/** The game at this address comes first, and then those that waited for the player. */
export function lastSeenGames() {
  const rank = (/** @type {Seen} */ { view }) =>
    [location.pathname === `/games/${view.id}`, view.to_move === mySeat(view), true].indexOf(true);
  const games = lastSeen().toSorted(
    (a, b) => rank(a) - rank(b) || `${a.view.deadline}`.localeCompare(`${b.view.deadline}`),
  );
  return (
    games.length > 0 &&
    h("section.last-seen.stack", h("h2", t("title")), h("p.muted", t("lead")), games.map(gameAsSeen))
  );
}

/** @type {(game: Seen, at: number) => HTMLElement} */
function gameAsSeen({ view, layout, kinds, title, seen }, at) {
  const seat = mySeat(view);
  const mover = view.seats[view.to_move ?? seat].player;
  const facts = { name: nameOf(mover), deadline: moment(view.deadline ?? seen) };
  const scores = view.seats.map(({ player, score }) => `${nameOf(player)}: ${score}`);
  const rack = view.seats[seat].rack ?? [];
  return h(
    "details.card",
    { open: at === 0 },
    h(
      "summary",
      h("b", everyone(view)),
      h("span", t(view.to_move === seat ? "mine" : "theirs", facts)),
      h("small", t("seen", { title, when: moment(seen) })),
    ),
    h(
      "div.stack",
      h("p", scores.join(" · ")),
      picture(layout, { ...view, last: [] }, kinds, t("board", { count: view.board.length })),
      rack.length > 0 && h("div", { role: "group", "aria-label": t("rack") }, tileRow(rack)),
    ),
  );
}
