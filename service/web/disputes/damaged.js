/** What can still be done about a game whose stored events are damaged: to dispute its record. */
import { get, tolerate } from "../core/api.js";
import { h, redraw } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { keepFresh } from "../core/refresh.js";
import { router } from "../core/router.js";
import { button } from "../frame/button.js";
import { failedInspection } from "../proof/damage.js";
import { openRecordDispute } from "./opening.js";
import { disputeList } from "./wording.js";

const t = phrases("disputes/panel");

/** @type {(inspection: import("../proof/inspection.js").Inspection, problem?: import("../core/api.js").Problem) => Page} */
export function damagedGame(inspection, problem) {
  const page = failedInspection(inspection, problem);
  if (problem) followDisputes(inspection.id, page.content).catch(tolerate);
  return page;
}

/** @type {(id: string, page: HTMLElement) => Promise<void>} The server refuses the list if the damage leaves nothing to rule on. */
async function followDisputes(id, page) {
  const place = h("div.stack");
  // This page may stand in for one whose visit has ended, so it has no signal to go by.
  const shown = new AbortController();
  router.addEventListener("arrive", () => page.isConnected || shown.abort(), { signal: shown.signal });

  async function refresh() {
    /** @type {Disputes} */
    const found = await get(`/games/${id}/disputes`);
    redraw(place, found, () => [
      found.disputes.length > 0 && disputeList(found.disputes),
      found.may_open && button(t("open"), () => openRecordDispute(id), { icon: "flag" }),
    ]);
  }

  await refresh();
  page.append(place);
  keepFresh(refresh, shown.signal);
}
