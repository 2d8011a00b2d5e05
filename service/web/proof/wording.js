/** Says exactly what a check found, and what a stamp is of. */
import { phrases } from "../core/language.js";
import { moment } from "../core/time.js";
import { formInWords } from "../signing/notes.js";
import { moveAt } from "./moves.js";
import { readReceipt } from "./notes.js";

export const inWords = phrases("proof/wording");

/** @typedef {Parameters<typeof inWords>[0]} Claim */

/** @type {(entries: Entry[], seq: number) => string} A player's action, as the list of moves would name it. */
export function eventInWords(entries, seq) {
  const { type } = entries[seq - 1].event;
  if (type === "TimeGiven") return inWords("gift", { seq });
  if (type === "WordAllowed") return inWords("allowance", { seq });
  return type === "PlayerJoined" ? inWords("joining") : inWords("move", { move: moveAt(entries, seq) });
}

/** @type {(stamp: import("./kept.js").KeptStamp) => { claim: Claim, facts: Facts }} */
export function aboutStamp({ of, host, at }) {
  const facts = { host, when: moment(at, true) };
  return typeof of === "string"
    ? { claim: "receiptStamp", facts: { ...facts, seq: readReceipt(of).seq } }
    : { claim: "moveStamp", facts: { ...facts, move: formInWords(of.action) } };
}

export function stampInWords(/** @type {import("./kept.js").KeptStamp} */ stamp) {
  const { claim, facts } = aboutStamp(stamp);
  return inWords(claim, facts);
}
