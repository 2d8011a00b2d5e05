/** A list of leagues, each a link that says how it stands. */
import { rulesetTitle } from "../core/catalogue.js";
import { h } from "../core/dom.js";
import { phrases, readable } from "../core/language.js";
import { moment } from "../core/time.js";
import { emblem } from "../frame/emblem.js";
import { pathOf } from "./scene.js";

const t = phrases("leagues/list");

/** @typedef {Api["FoundLeague"]} Found */

export const leagueList = (/** @type {Found[]} */ leagues) => h("ul.list.card", leagues.map(row));

/** @type {(league: { ruleset: string, name: string }, href: string, lines: Child[], ...end: Child[]) => HTMLElement} */
export const leagueRow = ({ ruleset, name }, href, lines, ...end) =>
  h(
    "li",
    emblem(ruleset),
    h(
      "div.about",
      h("a.cover", { href }, h("bdi", readable(name))),
      lines.map((line) => line && h("small", line)),
    ),
    end,
  );

function row(/** @type {Found} */ league) {
  const { ruleset, season, member_count, next, part, invitation_only } = league;
  const terms = [rulesetTitle(ruleset), invitation_only && t("guests")].filter(Boolean).join(" · ");
  const stage = !next ? t("closed") : season ? t("season", { season }) : t("opening");
  const count = season
    ? t("members", { count: member_count })
    : next && t("signUps", { count: next.signed_up });
  const badge = part && h(part === "signed_up" ? "span.badge" : "span.badge.strong", t(part));
  return leagueRow(
    league,
    pathOf(league),
    [terms, next && nextStart(next)],
    h("div.standing", badge || h("span.stage", stage), h("small", count)),
  );
}

export const nextStart = (/** @type {Api["NextSeason"]} */ { season, starts }) =>
  starts ? t("starts", { season, when: moment(starts) }) : t("putOff", { season });
