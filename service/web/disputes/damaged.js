/** What can still be done about a game whose stored events are damaged: to dispute its record. */
import { get, tolerate } from "../core/api.js";
import { h } from "../core/dom.js";
import { dataOf } from "../core/entries.js";
import { phrases } from "../core/language.js";
import { nameOf } from "../core/players.js";
import { mySeat } from "../core/session.js";
import { moment } from "../core/time.js";
import { button } from "../frame/button.js";
import { failedInspection } from "../proof/damage.js";
import { openRecordDispute } from "./opening.js";
import { disputeRow } from "./wording.js";

const t = phrases("disputes/panel");

/** @type {(inspection: import("../proof/inspection.js").Inspection, problem?: import("../core/api.js").Problem) => Page} */
export function damagedGame(inspection, problem) {
  const page = failedInspection(inspection, problem);
  if (problem)
    disputesOf(inspection.id).then((found) => page.content.append(h("div.stack", found)), tolerate);
  return page;
}

/** @type {(id: string) => Promise<Parties>} From the record, since a damaged game has no view. */
export async function partiesOf(id) {
  /** @type {GameRecord} */
  const { events, names } = await get(`/games/${id}/record`);
  const seats = dataOf(events, "PlayerJoined").map(({ player }) => ({
    player: { id: player, name: names[player] },
  }));
  return { id, seats, result: null };
}

/** The server refuses the list if the damage leaves nothing to rule on. */
async function disputesOf(/** @type {string} */ id) {
  /** @type {{ disputes: Dispute[] }} */
  const { disputes } = await get(`/games/${id}/disputes`);
  const mine = mySeat(await partiesOf(id));
  const rows = disputes.map((each) =>
    disputeRow(id, each, `${nameOf(each.player)} · ${moment(each.opened)}`),
  );
  const mayOpen = mine >= 0 && !disputes.some(({ seat }) => seat === mine);
  return [
    rows.length > 0 && h("ul.list.card", rows),
    mayOpen && button(t("open"), () => openRecordDispute(id), { icon: "flag" }),
  ];
}
