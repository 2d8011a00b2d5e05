/** Weighs the stamps that this browser has kept, but for those of moves that got through after all. */
import { moment } from "../core/time.js";
import { historyOf } from "../signing/history.js";
import { fault, notice } from "./findings.js";
import { firstStamps } from "./kept.js";
import { readReceipt } from "./notes.js";
import { isLongAfter } from "./witnessed.js";
import { aboutStamp } from "./wording.js";

/** @type {import("./findings.js").Check} */
export async function stamped({ id, entries }) {
  const stored = historyOf(entries).actions.map(({ signed }) => signed?.signature);
  const telling = firstStamps(id).filter(
    ({ of }) => typeof of === "string" || !stored.includes(of.signed.signature),
  );
  return telling.map((stamp) => {
    const { claim, facts } = aboutStamp(stamp);
    const event = typeof stamp.of === "string" && entries[readReceipt(stamp.of).seq - 1]?.event;
    if (!event || !isLongAfter(event.at, stamp.at)) return notice(claim, facts);
    return fault("postdated", { ...facts, dated: moment(event.at, true) });
  });
}
