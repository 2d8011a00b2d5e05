/** Signs what a player has chosen to do, over a chain that this page has checked, and sends it. */
import { Problem } from "../core/api.js";
import { phrases } from "../core/language.js";
import { confirmed } from "../frame/dialog.js";
import { digest, randomHex } from "../proof/bytes.js";
import { keepCommitment, kept } from "../proof/kept.js";
import { deliver } from "./delivery.js";
import { signWith } from "./ed25519.js";
import { actionText, entriesAt, historyOf, isChain, isMove, takesSignatures } from "./history.js";
import { keyFor } from "./keyring.js";
import { isSameChoice, unanswered } from "./outbox.js";

export { deliveries } from "./delivery.js";

/** @typedef {import("./history.js").Form} Form */
/** @typedef {import("./outbox.js").Party} Party */
/** @typedef {{ id: string, created: string, seq?: number, head?: string }} Shown A view, as the player saw it. */

const t = phrases("signing/actions");

/** The format that new games and tournaments ask for. */
export const FORMAT = 2;

/** @type {(code: string, status?: number) => Problem} A refusal by this page, which has sent nothing. */
const refusal = (code, status = 409) => new Problem({ status, code, detail: code });

/** @type {(path: string, player: string) => Promise<Party>} */
export const partyAt = async (path, player) => ({ path, player, entries: await entriesAt(path) });

/** A server that gave the older format could move in any player's name, and leave no trace. */
export function requireFormat(/** @type {Party} */ { entries }) {
  if (!takesSignatures(entries)) throw refusal("wrong_format");
}

/** @type {(party: Party) => ReturnType<typeof keyFor>} The key to sign with, if any. A lock insists on its own. */
export async function requireKey({ entries, player }) {
  const lock = historyOf(entries).locks.get(player);
  const pair = takesSignatures(entries) ? await keyFor(player, lock) : undefined;
  if (lock && !pair) throw refusal("seat_locked", 403);
  return pair;
}

/**
 * @param {Party} party Its entries end with the last that the player has been shown.
 * @param {Form} choice An exact form, but for its entropy, lock or nonce.
 * @param {Shown} [shown] The view that the choice was made from, which must agree with the entries.
 * @param {AbortSignal} [turn] Withdraws any question to the player, once the turn that it is about is over.
 * @returns {Promise<Json>} The server's answer.
 */
export async function perform(party, choice, shown, turn) {
  try {
    return await deliver(party, await prepare(party, choice, shown, turn));
  } catch (error) {
    // A move was chosen for one position, and the player's other device may have made the same gift.
    // Anything else holds whatever that device has done.
    const holds = !isMove(choice) && choice.type !== "time";
    if (!(error instanceof Problem) || error.code !== "stale" || !holds) throw error;
    const present = await partyAt(party.path, party.player);
    return deliver(present, await prepare(present, choice, shown));
  }
}

/** @type {(party: Party, choice: Form, shown?: Shown, turn?: AbortSignal) => Promise<import("./outbox.js").Sent>} */
async function prepare(party, choice, shown, turn) {
  const { path, player, entries } = party;
  const isJoin = choice.type === "join";
  // A join is bound by no earlier lock.
  const pair = await requireKey(isJoin ? { ...party, entries: entries.slice(0, 1) } : party);
  const form = { ...choice, ...(isJoin && pair?.locks && { locked: true }) };

  const waiting = unanswered(party);
  const again = waiting.find((sent) => isSameChoice(sent.form, form) && sent.signed?.key === pair?.key);
  if (again) return again;
  if (pair && !(await isSound(path, entries, shown))) throw refusal("broken_chain");
  const isWanted = () => confirmed(t("title"), t("either"), t("anyway"), "primary", turn);
  if (waiting.some(({ signed }) => signed) && !(await isWanted()))
    throw turn?.aborted ? refusal("moved_on") : refusal("not_sent", 400);

  if (isJoin) Object.assign(form, { entropy: keepCommitment(/** @type {Json} */ (shown), player) });
  const seen = entries.length;
  if (!pair) return { form, seen };
  if (form.type === "swap") Object.assign(form, { nonce: randomHex(32) });
  const formHash = await digest(form);
  const signature = await signWith(pair, await actionText(player, entries[seen - 1].event, formHash));
  return {
    form,
    seen,
    signed: { key: pair.key, seen, digest: formHash, signature, ...(form.locked && { locked: true }) },
  };
}

/** @type {(path: string, entries: Entry[], shown?: Shown) => Promise<boolean>} */
async function isSound(path, entries, shown) {
  const id = path.slice(path.lastIndexOf("/") + 1);
  /** @type {(seq: number, hash?: string) => Promise<boolean>} */
  const holds = async (seq, hash) =>
    !hash || (seq <= entries.length && (await digest(entries[seq - 1].event)) === hash);
  const checks = [
    isChain(id, entries),
    holds(1, kept(id).created),
    holds(1, shown?.created),
    holds(shown?.seq ?? 1, shown?.head),
  ];
  return (await Promise.all(checks)).every(Boolean);
}
