/** A list of tournaments, each a link that says how it stands. */
import { rulesetTitle } from "../core/catalogue.js";
import { h } from "../core/dom.js";
import { phrases, readable } from "../core/language.js";
import { emblem } from "../frame/emblem.js";
import { leagueLink } from "./league-link.js";
import { entrantCount, stage, systemTitle } from "./wording.js";

const t = phrases("tournaments/list");

/** @type {(tournaments: ListedTournament[], isOwn: boolean) => HTMLElement} `isOwn` if they are the visitor's. */
export const tournamentList = (tournaments, isOwn) =>
  h(
    "ul.list.card",
    tournaments.map((tournament) => row(tournament, isOwn ? tournament.part : null)),
  );

/** @type {(tournament: ListedTournament, part: ListedTournament["part"]) => HTMLElement} */
function row(tournament, part) {
  const link = h("a.cover", { href: `/tournaments/${tournament.id}` }, h("bdi", readable(tournament.name)));
  const terms = `${rulesetTitle(tournament.ruleset)} · ${systemTitle(tournament.system)}`;
  const league = tournament.league && h("small", leagueLink(tournament.league));
  const state = part === "active" && tournament.status === "open" ? t("joined") : stage(tournament);
  return h(
    "li",
    emblem(tournament.ruleset),
    h("div.about", link, h("small", terms), league),
    h(
      "div.standing",
      part === "invited" ? h("span.badge.strong", t("invited")) : h("span.stage", state),
      h("small", entrantCount(tournament.entrant_count)),
    ),
  );
}
