/** Takes an action to the server, keeps its receipt, and fetches one that was lost. */
import { insist, Problem, tolerate } from "../core/api.js";
import { dataOf } from "../core/entries.js";
import { keptSecret } from "../lobby/link.js";
import { keepReceipt } from "../proof/kept.js";
import { deadlineEvent } from "../proof/moves.js";
import { readReceipt } from "../proof/notes.js";
import { actionsBy, isGame, isMove, wordPath } from "./history.js";
import { dropSent, keepSent, outboxOf, recorded } from "./outbox.js";

/** @typedef {import("./outbox.js").Party} Party */
/** @typedef {import("./outbox.js").Sent} Sent */

export const HUNG_MS = 3000;
const NO_VIEW = { Prefer: "return=minimal" };

/**
 * Fires `undelivered`, whose `detail` is `{ stream, of }`, for a signed move that is worth a stamp,
 * and `done` whenever a delivery has ended, well or badly.
 */
export const deliveries = new EventTarget();

/** @type {Set<string>} The paths of the streams to which something is on its way. */
export const underWay = new Set();

/** @type {(party: Party, sent: Sent) => Promise<Json>} */
export async function deliver(party, sent) {
  const hadNoAnswer = outboxOf(party).some(
    ({ signed, stored }) => !stored && signed && signed.digest === sent.signed?.digest,
  );
  let isInDoubt = false;
  function doubt() {
    if (!isInDoubt) tellUndelivered(party, sent);
    isInDoubt = true;
  }
  keepSent(party, { ...sent, at: Date.now() });
  underWay.add(party.path);
  const timer = setTimeout(doubt, HUNG_MS);
  try {
    return await exchange(party, sent, { onFailure: doubt });
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    // Being told to slow down or to sign in says nothing of an earlier try.
    const isJudged = [403, 409, 422].includes(error.status);
    const isRefused = isJudged || (error.status < 500 && !isInDoubt && !hadNoAnswer);
    // A join is kept for the next try. Otherwise a server could refuse each until it liked the deal.
    if (isRefused && sent.form.type !== "join") dropSent(party, sent);
    if (!hasPlainReason(error, party)) doubt();
    throw error;
  } finally {
    clearTimeout(timer);
    underWay.delete(party.path);
    deliveries.dispatchEvent(new Event("done"));
  }
}

/** The server answers an action that it has stored with the first receipt. No other is sent again unasked. */
export async function fetchLostReceipts(/** @type {Party} */ party) {
  if (underWay.has(party.path)) return;
  const last = actionsBy(party.entries, party.player).at(-1);
  const opened = party.entries.findLast(({ event }) => event.type === "SignUpOpened")?.event.seq ?? 0;
  for (const sent of outboxOf(party).filter(({ stored }) => !stored)) {
    const action = recorded(party, sent);
    // An unsigned entry or withdrawal that has since been undone, or was for an earlier season, would count as a new one.
    const isUndone = !sent.signed && !isGame(party.path) && (action?.seq !== last?.seq || sent.seen < opened);
    if (action && !isUndone) await exchange(party, sent, { headers: NO_VIEW }).catch(tolerate);
  }
}

/** @type {(party: Party, sent: Sent, details: NonNullable<Parameters<typeof insist>[2]>) => Promise<Json>} */
async function exchange(party, sent, details) {
  const { type, word } = sent.form;
  const verb = type === "join" || type === "withdraw" || type === "allow" ? type : "actions";
  const path = type === "allow" ? wordPath(party.path, word) : party.path;
  const link = type === "join" ? keptSecret(party.entries[0].event.stream) : undefined;
  const answer = await (type === "time"
    ? sendGift(party, sent.seen, bodyOf(sent), details.onFailure)
    : insist(`${path}/${verb}`, { ...bodyOf(sent), link }, details));
  keepReceipt(party.entries[0].event.stream, answer.receipt);
  keepSent(party, { ...sent, stored: readReceipt(answer.receipt).seq });
  return answer;
}

/**
 * Until the giver has seen another gift, all their tries have one key, on any device. So only one is stored.
 * @type {(party: Party, seen: number, body: Json, onFailure?: () => void) => Promise<Json>}
 */
export function sendGift({ path, player, entries }, seen, body, onFailure) {
  const key = `${player}-${body.seat}-${dataOf(entries.slice(0, seen), "TimeGiven").length}`;
  return insist(`${path}/time`, body, { headers: { "Idempotency-Key": key }, onFailure }).catch((error) => {
    if (error.code !== "idempotency_key_reused") throw error;
    throw new Problem({ status: 409, code: "gift_crossed", detail: error.message });
  });
}

function bodyOf(/** @type {Sent} */ { form, signed }) {
  const { type, turn, tiles, entropy, locked, nonce, seat, seconds } = form;
  const signing = signed && {
    key: signed.key,
    seen: signed.seen,
    signature: signed.signature,
    locked,
    nonce,
  };
  if (type === "join" || type === "withdraw") return { entropy, signed: signing };
  if (type === "allow") return { signed: signing };
  if (type === "time") return { seat, seconds, signed: signing };
  return { type, turn, [type === "swap" ? "letters" : "tiles"]: tiles, signed: signing };
}

/** @type {(party: Party, sent: Sent) => void} */
function tellUndelivered({ entries }, { form, signed }) {
  if (!signed || !isMove(form)) return;
  const detail = { stream: entries[0].event.stream, of: { action: form, signed } };
  deliveries.dispatchEvent(new CustomEvent("undelivered", { detail }));
}

/**
 * Whether a move was refused for breaking a rule of play, or for being late by this device's own clock.
 * @type {(refusal: Problem, party: Party) => boolean}
 */
function hasPlainReason({ status, code }, { entries }) {
  if (status === 422) return code !== "bad_signature" && code !== "not_in_format";
  const deadline = deadlineEvent(entries)?.data.deadline ?? "";
  return status === 409 && Date.now() > Date.parse(deadline);
}
