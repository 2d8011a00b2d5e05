/** What can still be done about a game whose stored events are damaged: to dispute its record. */
import { get, tolerate } from "../core/api.js";
import { h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { button } from "../frame/button.js";
import { failedInspection } from "../proof/damage.js";
import { openRecordDispute } from "./opening.js";
import { disputeList } from "./wording.js";

const t = phrases("disputes/panel");

/** @type {(inspection: import("../proof/inspection.js").Inspection, problem?: import("../core/api.js").Problem) => Page} */
export function damagedGame(inspection, problem) {
  const page = failedInspection(inspection, problem);
  if (problem)
    disputesOf(inspection.id).then((found) => page.content.append(h("div.stack", found)), tolerate);
  return page;
}

/** The server refuses the list if the damage leaves nothing to rule on. */
async function disputesOf(/** @type {string} */ id) {
  /** @type {Disputes} */
  const { disputes, may_open } = await get(`/games/${id}/disputes`);
  return [
    disputes.length > 0 && disputeList(disputes),
    may_open && button(t("open"), () => openRecordDispute(id), { icon: "flag" }),
  ];
}
