/** The tournaments that a player has entered, each with their place in it. */
import { rulesetTitle } from "../core/catalogue.js";
import { h } from "../core/dom.js";
import { phrases, readable } from "../core/language.js";
import { emblem } from "../frame/emblem.js";
import { paged } from "../frame/paged.js";
import { shelf } from "../frame/shelf.js";
import { departure, stage, systemTitle } from "../tournaments/wording.js";

const t = phrases("players/tournaments");

/** @typedef {Api["EnteredTournament"]} Entered */

/** Nothing for someone who has entered none. */
export async function enteredTournaments(/** @type {Person} */ player) {
  const draw = (/** @type {Entered[]} */ found) => h("ul.list.card", found.map(row));
  const list = await paged(`/players/${player.id}/tournaments?limit=5`, "tournaments", draw, null);
  return list.querySelector("li") && shelf(t("title"), list);
}

function row(/** @type {Entered} */ tournament) {
  const { id, name, ruleset, system, status, place, part, entrant_count } = tournament;
  const link = h("a.cover", { href: `/tournaments/${id}` }, h("bdi", readable(name)));
  const left = part && part !== "invited" && departure(part);
  return h(
    "li",
    emblem(ruleset),
    h("div.about", link, h("small", `${rulesetTitle(ruleset)} · ${systemTitle(system)}`)),
    h(
      "div.standing",
      place && h("b", t(status === "ended" ? "place" : "placeSoFar", { place, count: entrant_count })),
      h("small", left || stage(tournament)),
    ),
  );
}
