/** One season: whether its promotions can still change, and its divisions. */
import { h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { moment } from "../core/time.js";
import { pills } from "../frame/navigation.js";
import { anchorOf, divisionCard, titleOf } from "./division.js";
import { isOver, pathOf } from "./scene.js";

const t = phrases("leagues/season");

/** @typedef {import("./scene.js").Season} Season */
/** @typedef {import("./scene.js").League} League */

/** @type {(league: League, season: Season, isOrganiser: boolean) => Child} */
export function seasonTables(league, season, isOrganiser) {
  const { divisions, season: number } = season;
  const jumps = divisions.map((each) => ({ path: `#${anchorOf(each)}`, label: titleOf(each) }));
  return [
    h(
      "div.stack",
      h("h2", t("title", { season: number })),
      league.season > 1 && seasonPills(league, number),
      certainty(league, season),
      divisions.length > 1 && pills(t("divisions"), jumps, -1),
    ),
    divisions.map((division) => divisionCard(division, number, isOrganiser)),
  ];
}

/** @type {(league: League, shown: number) => HTMLElement} The latest comes first. */
function seasonPills(league, shown) {
  const entries = Array.from({ length: league.season }, (_, back) => ({
    path: pathOf(league) + (back ? `/${league.season - back}` : ""),
    label: t("title", { season: league.season - back }),
  }));
  return pills(t("seasons"), entries, league.season - shown);
}

/** @type {(league: League, season: Season) => HTMLElement} */
function certainty(league, { season, fixed, divisions }) {
  const state = fixed ? "fixed" : league.next ? "open" : "last";
  const running = divisions.filter((division) => !isOver(division));
  const agree = running.every(({ ends }) => ends === running[0].ends);
  const limit = (agree ? running.slice(0, 1) : running).map(({ division, ends }) => [
    t(agree ? "limit" : "ownLimit", { division, when: moment(ends) }),
    " ",
  ]);
  const why = h("small", limit, t(`${state}Why`, { next: season + 1 }));
  return h("p.certainty", h("span.badge", t(state)), " ", why);
}
