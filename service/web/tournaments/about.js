/** A tournament's terms, and the files with which anyone can check it. */
import { API } from "../core/api.js";
import { dictionaryTitle, optionTitle, rulesetTitle } from "../core/catalogue.js";
import { h } from "../core/dom.js";
import { phrases, readable } from "../core/language.js";
import { duration, moment } from "../core/time.js";
import { button } from "../frame/button.js";
import { icon } from "../frame/icons.js";
import { playerLink } from "../frame/player-link.js";
import { panel } from "../frame/shelf.js";
import { recordName, saveRecord } from "../proof/downloads.js";
import { reportButton } from "../reports/button.js";
import { hasTimeLimit, mayReport } from "./state.js";
import { cyclesTitle, shortfall, systemTitle } from "./wording.js";

const t = phrases("tournaments/about");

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
  const fewer = shortfall(tournament);
  return panel(
    t("terms"),
    h(
      "dl.terms-of",
      facts.filter(([, value]) => value).map(([name, value]) => [h("dt", name), h("dd", value)]),
    ),
    fewer && h("small", fewer),
    hasTimeLimit(tournament) && h("small", t("limit")),
    h("small", t(!tournament.rated ? "unrated" : tournament.rate_unplayed ? "rated" : "ratedIfPlayed")),
    mayReport(tournament, tournament.name) && reportButton({ tournament: tournament.id }),
  );
}

const roundCount = (/** @type {Tournament} */ { status, planned_rounds: count, together }) =>
  (status === "open" ? t("soFar", { count }) : count) + (together ? t("together") : "");

export function description(/** @type {Tournament} */ tournament) {
  const { id, description: text } = tournament;
  if (!text) return null;
  return h(
    "section.card.padded.described",
    { "aria-label": t("description") },
    h("p", { dir: "auto" }, readable(text)),
    mayReport(tournament, text) && reportButton({ tournament: id, part: "description" }),
  );
}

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
