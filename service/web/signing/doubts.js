/** Finds the actions in a player's name that this device cannot account for. */
import { recall, remember } from "../core/storage.js";
import { digest } from "../proof/bytes.js";
import { takesSignatures } from "./history.js";
import { keysOf } from "./keyring.js";
import { outboxOf, recorded } from "./outbox.js";
import { checkedActions } from "./signers.js";

/** @typedef {import("./outbox.js").Party} Party */
/** @typedef {import("./signers.js").Checked} Checked */
/**
 * @typedef {object} Doubt
 * @property {string | null} key Null for actions without a good signature.
 * @property {Checked[]} actions
 * @property {string[]} marks What an answer is remembered under: the key, or else each event's hash.
 * @property {boolean} isDenied
 */
/** @typedef {{ seq: number, lost: "signature" | "lock" }} Loss What the server left out of an action from here. */

/** @type {(player: string) => Record<string, boolean>} */
const answersOf = (player) => recall(`answers.${player}`) ?? {};

/** @type {(player: string, key: string) => boolean} Whether the player has said here that the key is not theirs. */
export const hasDenied = (player, key) => answersOf(player)[key] === false;

/** @type {(player: string, marks: string[], wasMe?: boolean) => void} Without an answer, it is asked again. */
export function answer(player, marks, wasMe) {
  const given = Object.fromEntries(marks.map((mark) => [mark, wasMe]));
  remember(`answers.${player}`, { ...answersOf(player), ...given });
}

/** @type {(party: Party) => Promise<{ doubts: Doubt[], losses: Loss[] }>} */
export async function examineSeat(party) {
  const { entries, player } = party;
  const actions = (takesSignatures(entries) && (await checkedActions(entries, player))) || [];
  const held = keysOf(player).map(({ key }) => key);
  // A browser that can keep neither a key nor an answer would ask about its own moves at every visit.
  if (!actions.length || (!held.length && actions.every(({ signed, lock }) => !signed && !lock)))
    return { doubts: [], losses: [] };

  const losses = lossesIn(party, actions);
  const accountedFor = [
    ...losses.map(({ seq }) => seq),
    ...outboxOf(party).map((sent) => !sent.signed && recorded(party, sent)?.seq),
  ];
  const answers = answersOf(player);
  /** @type {Map<string, Doubt>} */
  const doubts = new Map();
  for (const action of actions) {
    const { key, seq } = action;
    const mark = key ?? (await digest(entries[seq - 1].event));
    if (answers[mark] || (key ? held.includes(key) : accountedFor.includes(seq))) continue;
    const isDenied = answers[mark] === false;
    const doubt = doubts.get(`${key} ${isDenied}`) ?? { key, isDenied, actions: [], marks: [] };
    doubt.actions.push(action);
    doubt.marks.push(mark);
    doubts.set(`${key} ${isDenied}`, doubt);
  }
  return { doubts: [...doubts.values()].reverse(), losses };
}

/** @type {(party: Party, actions: Checked[]) => Loss[]} */
function lossesIn(party, actions) {
  return outboxOf(party).flatMap(({ form, seen, signed, stored }) => {
    if (!signed || !stored || stored > party.entries.length) return [];
    const action = actions.findLast(({ seq }) => seq <= stored);
    const seq = action?.seq ?? stored;
    if (form.locked && !(action?.form.locked && action.key === signed.key)) return { seq, lost: "lock" };
    // The receipt may be for the same action from another device, which came first. Its key is asked about.
    return stored > seen && !(action?.key && seq > seen) ? { seq, lost: "signature" } : [];
  });
}
