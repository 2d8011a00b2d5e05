/** The leagues that wait for the visitor to sign up for their next season, for the home page. */
import { get, tolerate } from "../core/api.js";
import { h } from "../core/dom.js";
import { phrases, readable } from "../core/language.js";
import { account } from "../core/session.js";
import { recall, remember } from "../core/storage.js";
import { iconButton } from "../frame/button.js";
import { shelf } from "../frame/shelf.js";
import { leagueRow, nextStart } from "./list.js";
import { pathOf } from "./scene.js";

const t = phrases("leagues/reminders");

/** @typedef {import("./list.js").Found} Found */

const hiddenName = (/** @type {Found} */ { id }) => `league-reminder.${id}.${account?.player.id}`;

/** @returns {Promise<Found[]>} But for those whose next season the visitor has hidden in this browser. */
export async function leaguesAwaiting() {
  /** @type {Found[]} */
  const leagues = account ? (await get(`/leagues?player=${account.player.id}`)).leagues : [];
  return leagues.filter(
    (league) =>
      (league.part === "member" || league.part === "invited") &&
      recall(hiddenName(league)) !== league.next?.season,
  );
}

/** @type {(leagues: Found[], afterHiding: () => Promise<unknown>) => Child} */
export function signUpReminders(leagues, afterHiding) {
  const rows = leagues.map((league) => {
    const { next, part, name } = league;
    function hide() {
      remember(hiddenName(league), next?.season);
      afterHiding().catch(tolerate);
    }
    const lines = [h("b", t(part === "invited" ? "invited" : "member")), next && nextStart(next)];
    return leagueRow(
      league,
      pathOf(league),
      lines,
      iconButton("close", t("hide", { name: readable(name) }), hide),
    );
  });
  return rows.length > 0 && shelf(t("title"), h("ul.list.card", rows), "/leagues");
}
