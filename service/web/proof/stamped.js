/** Weighs the stamps that this browser has kept. */
import { moment } from "../core/time.js";
import { fault, notice } from "./findings.js";
import { myStamps } from "./kept.js";
import { readReceipt } from "./notes.js";
import { isLongAfter } from "./witnessed.js";
import { aboutStamp } from "./wording.js";

/** @type {import("./findings.js").Check} */
export const stamped = async ({ id, entries }) =>
  myStamps(id).map((stamp) => {
    const { claim, facts } = aboutStamp(stamp);
    const event = typeof stamp.of === "string" && entries[readReceipt(stamp.of).seq - 1]?.event;
    if (!event || !isLongAfter(event.at, stamp.at)) return notice(claim, facts);
    return fault("postdated", { ...facts, dated: moment(event.at, true) });
  });
