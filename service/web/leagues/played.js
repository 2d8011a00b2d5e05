/** The league seasons that a player has been in, for their profile. */
import { get } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { button } from "../frame/button.js";
import { keepingFocus } from "../frame/focus.js";
import { shelf } from "../frame/shelf.js";
import { leagueRow } from "./list.js";
import { pathOf } from "./scene.js";
import { stepMark } from "./steps.js";

const t = phrases("leagues/played");

const SHOWN_AT_FIRST = 5;

/** Nothing for someone who has been in none. */
export async function playedSeasons(/** @type {Person} */ player) {
  /** @type {Api["PlayedSeasons"]} */
  const { seasons } = await get(`/players/${player.id}/seasons`);
  const element = h("div.stack");

  function show(/** @type {number} */ count) {
    const showAll = () => keepingFocus(element, () => show(seasons.length));
    const more = count < seasons.length && button(t("all", { count: seasons.length }), showAll);
    fill(element, h("ul.list.card", seasons.slice(0, count).map(row)), more);
  }
  show(SHOWN_AT_FIRST);
  return seasons.length > 0 && shelf(t("title"), element);
}

function row(/** @type {Api["PlayedSeason"]} */ played) {
  const { league, season, division, status, place, members: count, went } = played;
  return leagueRow(
    played,
    `${pathOf({ id: league })}/${season}`,
    [t("where", { season, division })],
    h(
      "div.standing",
      h("b", t(status === "playing" ? "placeSoFar" : "place", { place, count })),
      went && stepMark(went),
    ),
  );
}
