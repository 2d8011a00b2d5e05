/** One division of a season: its table, its zones, and who came into it. */
import { h } from "../core/dom.js";
import { halves, signed } from "../core/figures.js";
import { listOf, phrases } from "../core/language.js";
import { nameOf } from "../core/players.js";
import { table } from "../frame/table.js";
import { rowName } from "../players/row-name.js";
import { departure } from "../tournaments/wording.js";
import { hasResults, isMe, isOver } from "./scene.js";
import { stepMark } from "./steps.js";

const t = phrases("leagues/division");
const heading = phrases("tournaments/standings");

/** @typedef {import("./scene.js").Division} Division */

const ARRIVALS = /** @type {const} */ (["relegated", "promoted", "joined"]);

export const anchorOf = (/** @type {Division} */ { division }) => `division-${division}`;

export const titleOf = (/** @type {Division} */ { division, standings }) =>
  t(standings.some(isMe) ? "yours" : "title", { division });

/** @type {(division: Division, season: number, isOrganiser: boolean) => HTMLElement} */
export function divisionCard(division, season, isOrganiser) {
  const { status, tournament, standings, open_disputes: disputes, changed } = division;
  const title = titleOf(division);
  const card = h("section.card.division", { id: anchorOf(division), "aria-label": title });
  card.append(h("div", h("h2", title), h("p.muted", progress(division))));
  if (status === "open") return card;
  const rows = standings.map((row) => cells(hasResults(division) ? row : { ...row, zone: null }));
  const headings = /** @type {const} */ (["player", "wins", "spread", "games"]).map((key) => heading(key));
  const foot = [
    changed && h("p.notice", t("changed", { next: season + 1 })),
    disputes > 0 && h("p.notice", t("disputes", { count: disputes })),
    season > 1 && arrivals(division),
    h("a.button", { href: `/tournaments/${tournament}` }, t(isOrganiser ? "tools" : "games")),
  ];
  card.append(
    h("div.figures.ranked", table(t("table", { division: division.division }), ["#", ...headings], rows)),
    h("div.stack", foot),
  );
  return card;
}

function progress(/** @type {Division} */ division) {
  const { status, games, unfinished, winners } = division;
  if (status === "open") return t("forming");
  if (!isOver(division)) return t("played", { done: games - unfinished, count: games });
  if (status === "cancelled") return t("cancelled");
  return winners.length ? t("won", { names: listOf(winners.map(nameOf)), count: winners.length }) : t("over");
}

/** Once the next season has started, a row says what became of its member. A zone alone could mislead. */
function cells(/** @type {Api["MemberRow"]} */ row) {
  const { place, player, status, zone, went } = row;
  const step = went === "stayed" && !zone ? null : (went ?? zone);
  return [
    place,
    [rowName(player), status !== "active" && h("small", departure(status)), step && stepMark(step)],
    h("b", halves(row.wins)),
    signed(row.spread),
    row.won + row.drawn + row.lost,
  ];
}

function arrivals(/** @type {Division} */ { standings }) {
  const sentences = ARRIVALS.flatMap((step) => {
    const names = standings.filter(({ came }) => came === step).map(({ player }) => nameOf(player));
    return names.length > 0 ? t(step, { names: listOf(names) }) : [];
  });
  return sentences.length > 0 && h("small.arrivals", sentences.join(" "));
}
