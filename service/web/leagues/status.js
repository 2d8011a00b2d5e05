/** Says how a league's latest season stands, and where the visitor is in it. */
import { h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { kept } from "../proof/kept.js";
import { hasResults, isMe, isOver, ownDivision } from "./scene.js";

const t = phrases("leagues/status");

/** Before the first season of an open league there is only the sign-up to show. */
export function status(/** @type {import("./scene.js").Scene} */ { league, latest }) {
  const isAltered = (kept(league.id).created ?? league.created) !== league.created;
  const alarm = isAltered && h("p.notice.fault", { role: "alert" }, t("altered"));
  if (!latest) return [!league.next && h("section.card.padded.news", h("h2", t("neverPlayed"))), alarm];
  const { season, divisions } = latest;
  const own = ownDivision(latest);
  const row = own?.standings.find(isMe);
  const size = t("size", { members: league.member_count, divisions: divisions.length });
  const part = own && hasResults(own) ? "place" : "member";
  return [
    h(
      "section.card.padded.news",
      h(
        "div",
        h("h2", t(divisions.every(isOver) ? "over" : "playing", { season })),
        h("p.muted", size, !league.next && ` ${t("closed")}`),
        own &&
          row &&
          h(
            "p",
            t(row.status === "active" ? part : row.status, { division: own.division, place: row.place }),
          ),
      ),
      own && h("a.button", { href: `/tournaments/${own.tournament}` }, t("yours")),
    ),
    alarm,
  ];
}
