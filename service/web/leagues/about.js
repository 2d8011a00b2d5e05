/** A league's description, terms and rules of promotion, and the record with which anyone can check it. */
import { dictionaryTitle, optionTitle, rulesetTitle } from "../core/catalogue.js";
import { h } from "../core/dom.js";
import { phrases, readable } from "../core/language.js";
import { clockInWords, lengthInWords } from "../core/time.js";
import { button } from "../frame/button.js";
import { playerLink } from "../frame/player-link.js";
import { panel } from "../frame/shelf.js";
import { recordName, saveRecord } from "../proof/downloads.js";
import { reportButton } from "../reports/button.js";
import { mayReport } from "../tournaments/state.js";
import { cyclesTitle } from "../tournaments/wording.js";
import { pathOf } from "./scene.js";

const t = phrases("leagues/about");
const shared = phrases("tournaments/about");

/** @typedef {import("./scene.js").League} League */

export function description(/** @type {League} */ league) {
  const { id, description: text } = league;
  const report = text && mayReport(league, text) && reportButton({ league: id, part: "description" });
  const label = { "aria-label": shared("description") };
  return text && h("section.card.padded.described", label, h("p", { dir: "auto" }, readable(text)), report);
}

export function terms(/** @type {League} */ league) {
  const { ruleset, co_organisers, break_seconds, rated, rate_unplayed } = league;
  /** @type {Child[][]} */
  const facts = [
    [shared("organiser"), playerLink(league.organiser)],
    [shared("coOrganisers"), co_organisers.length > 0 && co_organisers.map((it) => h("div", playerLink(it)))],
    [t("who"), t(league.invitation_only ? "guests" : "anyone")],
    [shared("game"), h("a", { href: `/rules/${ruleset}` }, rulesetTitle(ruleset))],
    [shared("dictionary"), dictionaryTitle(league.dictionary.name)],
    ...Object.entries(league.options).map((option) => option.map(optionTitle)),
    [t("clock"), clockInWords(league)],
    [t("season"), lengthInWords(league.season_seconds)],
    [t("break"), break_seconds ? lengthInWords(break_seconds) : t("noBreak")],
    [t("size"), league.division_size],
    [t("promoted"), `${league.promoted}`],
    [shared("cycles"), cyclesTitle(league.cycles)],
    [shared("spread"), league.forfeit_spread],
  ];
  return panel(
    shared("terms"),
    h(
      "dl.terms-of",
      facts.flatMap(([name, value]) => (value ? [h("dt", name), h("dd", value)] : [])),
    ),
    h("small", shared(rated ? (rate_unplayed ? "rated" : "ratedIfPlayed") : "unrated")),
    mayReport(league, league.name) && reportButton({ league: league.id }),
  );
}

export function promotionRules(/** @type {League} */ { promoted: count, division_size: size }) {
  const rules = [
    t("ranking"),
    count ? t("exchange", { count }) : t("noExchange"),
    t("gaps"),
    t("cutting", { size }),
    t("fixing"),
  ];
  return panel(
    t("rules"),
    h(
      "ol.promotion-rules",
      rules.map((rule) => h("li", rule)),
    ),
  );
}

export const download = (/** @type {League} */ league) =>
  panel(
    shared("check"),
    button(shared("record"), () => saveRecord(pathOf(league)), { icon: "download" }),
    h("small", t("verify")),
    h("code.command", `vortejo verify ${recordName(league.id)}`),
  );
