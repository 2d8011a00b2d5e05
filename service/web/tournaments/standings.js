/** The standings, and whether they can still change. */
import { h } from "../core/dom.js";
import { halves, signed } from "../core/figures.js";
import { phrases } from "../core/language.js";
import { moment, now } from "../core/time.js";
import { table } from "../frame/table.js";
import { rowName } from "../players/row-name.js";
import { inPlay } from "./state.js";
import { departure } from "./wording.js";

const t = phrases({
  standings: ["Standings", "Rangtabelo"],
  player: ["Player", "Ludanto"],
  wins: ["Wins", "Venkoj"],
  spread: ["Spread", "Diferenco"],
  mutual: ["Head to head", "Interaj"],
  opposition: ["Opposition", "Kontraŭuloj"],
  points: ["Points", "Poentoj"],
  games: ["Games", "Ludoj"],
  provisional: ["Provisional", "Provizora"],
  final: ["Final", "Definitiva"],
  playing: ["Games are still to be played.", "Ankoraŭ restas ludotaj ludoj."],
  disputable: ["A result can be disputed until {when}.", "Eblas protesti pri rezulto ĝis {when}."],
  disputed: ["A dispute waits for its ruling.", "Protesto atendas decidon."],
  settled: ["The time for disputes has passed.", "La tempo por protestoj pasis."],
  how: ["Tie-breaks, and what counts", "Kio decidas ĉe egaleco, kaj kio validas"],
  order: [
    "By wins, where a draw is half; then by spread, which is own points less opponents' points. Ties go by wins among those who are level, then by the wins of all opponents, then by own points.",
    "Laŭ venkoj, kie egalo estas duono; poste laŭ la diferenco inter propraj kaj kontraŭulaj poentoj. Ĉe egaleco decidas la venkoj inter la egaluloj, poste la venkoj de ĉiuj kontraŭuloj, poste la propraj poentoj.",
  ],
  cases: [
    "A timeout or surrender is a loss, and a loser who led gains no spread. A walkover, or a bye in a Swiss, is a win with no spread. A void game counts for nothing. A ruling changes the standings, but no pairing that was already made.",
    "Tempofino aŭ rezigno estas malvenko, kaj malvenkinto, kiu gvidis, ne gajnas diferencon. Senluda venko, aŭ paŭzo en svisa sistemo, estas venko sen diferenco. Senvalida ludo valoras nenion. Decido ŝanĝas la rangtabelon, sed neniun jam faritan parigon.",
  ],
});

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
