/** Works out from the events alone whose keys signed each seat's actions. */
import { dataOf } from "../core/entries.js";
import { digest, fromBase64, utf8 } from "../proof/bytes.js";
import { canCheckSignatures } from "../proof/notes.js";
import { fromHex, isValid } from "./ed25519.js";
import { actionText, historyOf } from "./history.js";

/** @typedef {import("./history.js").Action} Action */
/** @typedef {"signature" | "changed" | "stale" | "lock"} FaultKind */
/** @typedef {Action & { key: string | null, fault?: FaultKind }} Checked `key` is null without a good signature. */
/**
 * @typedef {object} SeatSigners
 * @property {string} player
 * @property {boolean} isBot
 * @property {string} [lockedTo]
 * @property {{ key: string | null, seqs: number[] }[]} signers In order of first use.
 * @property {{ seq: number, kind: FaultKind }[]} faults
 */

/** @type {(entries: Entry[]) => Promise<SeatSigners[] | null>} Null where the browser cannot check. */
export async function signersOf(entries) {
  const actions = await checkedActions(entries);
  if (!actions) return null;
  const { locks } = historyOf(entries);
  return dataOf(entries, "PlayerJoined").map(({ player, bot }) => {
    const own = actions.filter((action) => action.player === player);
    const seqsBy = (/** @type {string | null} */ key) =>
      own.flatMap((each) => (each.key === key ? each.seq : []));
    return {
      player,
      isBot: Boolean(bot),
      lockedTo: locks.get(player),
      signers: [...new Set(own.map(({ key }) => key))].map((key) => ({ key, seqs: seqsBy(key) })),
      faults: own.flatMap(({ seq, fault }) => (fault ? { seq, kind: fault } : [])),
    };
  });
}

/** @type {(entries: Entry[], only?: string) => Promise<Checked[] | null>} Everyone's, or only one player's. */
export async function checkedActions(entries, only) {
  if (!(await canCheckSignatures)) return null;
  const actions = historyOf(entries).actions.filter(({ player }) => player === (only ?? player));
  return Promise.all(
    actions.map(async (action) => {
      const flaw = await flawIn(action, entries);
      const key = action.signed && !flaw ? action.signed.key : null;
      const breaksLock = action.lock !== undefined && action.lock !== key;
      return { ...action, key, fault: flaw ?? (breaksLock ? "lock" : undefined) };
    }),
  );
}

/** @type {WeakMap<object, Promise<boolean>>} A page looks again after every move, but verifies each once. */
const verified = new WeakMap();

/** @type {(action: Action, entries: Entry[]) => Promise<FaultKind | undefined>} */
async function flawIn({ seq, player, form, signed, earliest }, entries) {
  if (!signed) return;
  const seen = entries[signed.seen - 1]?.event;
  if (!seen?.last || seen.seq >= seq || seen.seq < earliest) return "stale";
  if (!verified.has(signed)) {
    const text = utf8(await actionText(player, seen, signed.digest));
    verified.set(signed, isValid(fromHex(signed.key), text, fromBase64(signed.signature)));
  }
  if (!(await verified.get(signed))) return "signature";
  const isSealed = form.type === "swap" && !("tiles" in form);
  if (!isSealed && (await digest(form)) !== signed.digest) return "changed";
}
