/** A tournament's terms, and the files with which anyone can check it. */
import { API } from "../core/api.js";
import { dictionaryTitle, optionTitle, rulesetTitle } from "../core/catalogue.js";
import { h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { account } from "../core/session.js";
import { duration, moment } from "../core/time.js";
import { button } from "../frame/button.js";
import { icon } from "../frame/icons.js";
import { isErased, playerLink } from "../frame/player-link.js";
import { panel } from "../frame/shelf.js";
import { recordName, saveRecord } from "../proof/downloads.js";
import { reportButton } from "../reports/button.js";
import { hasTimeLimit } from "./state.js";
import { cyclesTitle, systemTitle } from "./wording.js";

const t = phrases("tournaments/about");

/** What the API gives in place of a name that a moderator has removed. */
const REMOVED = "(removed)";

export function terms(/** @type {Tournament} */ tournament) {
  const { ruleset, co_organisers, bank_seconds, round_seconds, ends, cycles, forfeit_spread } = tournament;
  /** @type {Child[][]} */
  const facts = [
    [t("organiser"), playerLink(tournament.organiser)],
    [t("coOrganisers"), co_organisers.length > 0 && co_organisers.map((each) => h("div", playerLink(each)))],
    [t("game"), h("a", { href: `/rules/${ruleset}` }, rulesetTitle(ruleset))],
    [t("dictionary"), dictionaryTitle(tournament.dictionary.name)],
    ...Object.entries(tournament.options).map((option) => option.map(optionTitle)),
    [t("time"), duration(tournament.move_seconds)],
    [t("bank"), bank_seconds && duration(bank_seconds)],
    [t("system"), systemTitle(tournament.system)],
    [t("cycles"), cycles > 1 && cyclesTitle(cycles)],
    [t("rounds"), tournament.entrant_count > 1 && roundCount(tournament)],
    [t("roundTime"), round_seconds && duration(round_seconds)],
    [t("ends"), ends && moment(ends)],
    [t("firsts"), t(tournament.firsts)],
    [t("spread"), forfeit_spread],
  ];
  return panel(
    t("terms"),
    h(
      "dl.terms-of",
      facts.filter(([, value]) => value).map(([name, value]) => [h("dt", name), h("dd", value)]),
    ),
    hasTimeLimit(tournament) && h("small", t("limit")),
    h("small", t(!tournament.rated ? "unrated" : tournament.rate_unplayed ? "rated" : "ratedIfPlayed")),
    isReportable(tournament) && reportButton({ tournament: tournament.id }),
  );
}

const roundCount = (/** @type {Tournament} */ { status, planned_rounds: count, together }) =>
  (status === "open" ? t("soFar", { count }) : count) + (together ? t("together") : "");

export const description = (/** @type {Tournament} */ { description: text }) =>
  text && h("section.card.padded.stack", { "aria-label": t("description") }, h("p.described", { dir: "auto" }, text));

const isReportable = (/** @type {Tournament} */ { name, organiser }) =>
  organiser.id !== account?.player.id && !isErased(organiser) && name !== REMOVED;

export function downloads(/** @type {Tournament} */ { id, round }) {
  const csv = { href: `${API}/tournaments/${id}/standings.csv`, download: `standings-${id}.csv` };
  return panel(
    t("check"),
    h(
      "div.acts",
      round > 0 && h("a.button", csv, icon("download"), t("csv")),
      button(t("record"), () => saveRecord(`/tournaments/${id}`), { icon: "download" }),
    ),
    h("small", t("verify")),
    h("code.command", `vortejo verify ${recordName(id)}`),
  );
}
