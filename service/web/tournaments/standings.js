/** The standings, and whether they can still change. */
import { h } from "../core/dom.js";
import { halves, signed } from "../core/figures.js";
import { phrases } from "../core/language.js";
import { moment, now } from "../core/time.js";
import { table } from "../frame/table.js";
import { rowName } from "../players/row-name.js";
import { inPlay } from "./state.js";
import { departure } from "./wording.js";

const t = phrases("tournaments/standings");

export function standings(/** @type {Tournament} */ tournament) {
  const headings = [
    "#",
    t("player"),
    t("wins"),
    t("spread"),
    t("mutual"),
    t("opposition"),
    t("points"),
    t("games"),
  ];
  const rows = tournament.standings.map((row) => [
    row.place,
    [rowName(row.player), row.status !== "active" && h("small", departure(row.status))],
    h("b", halves(row.wins)),
    signed(row.spread),
    halves(row.head_to_head),
    halves(row.opposition),
    row.score,
    row.won + row.drawn + row.lost,
  ]);
  return [certainty(tournament), h("div.figures.ranked.standings", table(t("standings"), headings, rows))];
}

export const rankingRules = () =>
  h("details.explained", h("summary", t("how")), h("p", t("order")), h("p", t("cases")));

export function certainty(/** @type {Tournament} */ tournament) {
  const { provisional, status, disputes_until: until } = tournament;
  let why = t(provisional ? "disputed" : "settled");
  if (provisional && until && Date.parse(until) > now()) why = t("disputable", { when: moment(until) });
  if (status === "playing" || inPlay(tournament).length) why = t("playing");
  return h("p.certainty", h("span.badge", t(provisional ? "provisional" : "final")), " ", h("small", why));
}
