/** The standings, and whether they can still change. */
import { h } from "../core/dom.js";
import { halves, signed } from "../core/figures.js";
import { phrases } from "../core/language.js";
import { moment, now } from "../core/time.js";
import { table } from "../frame/table.js";
import { rowName } from "../players/row-name.js";
import { hasTimeLimit, inPlay, isAwaited } from "./state.js";
import { departure } from "./wording.js";

const t = phrases("tournaments/standings");

/** @type {(tournament: Tournament, remark?: (row: Standing) => Child) => Child} A `remark` goes under a name. */
export function standings(tournament, remark) {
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
    [rowName(row.player), row.status !== "active" && h("small", departure(row.status)), remark?.(row)],
    h("b", halves(row.wins)),
    signed(row.spread),
    halves(row.head_to_head),
    halves(row.opposition),
    row.score,
    row.won + row.drawn + row.lost,
  ]);
  return [certainty(tournament), h("div.figures.ranked.standings", table(t("standings"), headings, rows))];
}

export function rankingRules(/** @type {Tournament} */ tournament) {
  const { format, forfeit_spread: spread } = tournament;
  const rules = [
    t("order"),
    spread ? t("casesWithSpread", { spread }) : t("cases"),
    hasTimeLimit(tournament) && t("limit"),
    format > 1 && t("sentAway"),
  ];
  return h(
    "details.explained",
    h("summary", t("how")),
    rules.map((rule) => rule && h("p", rule)),
  );
}

export function certainty(/** @type {Tournament} */ tournament) {
  const { provisional, status, rounds, disputes_until: until } = tournament;
  let why = provisional ? "" : t("settled");
  if (rounds.some(({ tables }) => tables.some(({ disputed }) => disputed))) why = t("disputed");
  else if (inPlay(tournament).length > 0) why = t("runOn");
  else if (provisional && until && Date.parse(until) > now()) why = t("disputable", { when: moment(until) });
  if (status === "playing" || inPlay(tournament).some(isAwaited)) why = t("playing");
  return h("p.certainty", h("span.badge", t(provisional ? "provisional" : "final")), " ", h("small", why));
}
