/** A tournament's terms, and the files with which anyone can check it. */
import { API } from "../core/api.js";
import { dictionaryTitle, optionTitle, rulesetTitle } from "../core/catalogue.js";
import { h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { account } from "../core/session.js";
import { duration } from "../core/time.js";
import { button } from "../frame/button.js";
import { icon } from "../frame/icons.js";
import { isErased, playerLink } from "../frame/player-link.js";
import { panel } from "../frame/shelf.js";
import { recordName, saveRecord } from "../proof/downloads.js";
import { reportButton } from "../reports/button.js";
import { systemTitle } from "./wording.js";

const t = phrases("tournaments/about");

/** What the API gives in place of a name that a moderator has removed. */
const REMOVED = "(removed)";

export function terms(/** @type {Tournament} */ tournament) {
  const { ruleset, planned_rounds: count, status } = tournament;
  const rounds =
    (status === "open" ? t("soFar", { count }) : count) + (tournament.together ? t("together") : "");
  /** @type {Child[][]} */
  const facts = [
    [t("organiser"), playerLink(tournament.organiser)],
    [t("game"), h("a", { href: `/rules/${ruleset}` }, rulesetTitle(ruleset))],
    [t("dictionary"), dictionaryTitle(tournament.dictionary.name)],
    ...Object.entries(tournament.options).map((option) => option.map(optionTitle)),
    [t("time"), duration(tournament.move_seconds)],
    [t("system"), systemTitle(tournament.system)],
    ...(tournament.entrant_count > 1 ? [[t("rounds"), rounds]] : []),
  ];
  return panel(
    t("terms"),
    h(
      "dl.terms-of",
      facts.map(([name, value]) => [h("dt", name), h("dd", value)]),
    ),
    h("small", t("rated")),
    isReportable(tournament) && reportButton({ tournament: tournament.id }),
  );
}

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
