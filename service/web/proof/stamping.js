/** Has a witness stamp a move that did not get through, or a receipt that is dated in the future. */
import { get, tolerate } from "../core/api.js";
import { account } from "../core/session.js";
import { recall, remember } from "../core/storage.js";
import { pause } from "../core/time.js";
import { me, waiting } from "../core/waiting.js";
import { toast } from "../frame/notices.js";
import { deliveries } from "../signing/actions.js";
import { canonical, hex, sha256, utf8 } from "./bytes.js";
import { serverKeys } from "./checks.js";
import { keepStamp, kept, myStamps } from "./kept.js";
import { myLastAction } from "./moves.js";
import { canCheckSignatures, readReceipt, vouches } from "./notes.js";
import { askForStamp, hostOf, witnesses, witnessesToAsk } from "./witnesses.js";
import { stampInWords } from "./wording.js";

/** @typedef {{ stream: string, player: string, of: import("./kept.js").Stamped, until: number }} Wanted A later stamp than `until` shows nothing. */

/** Fires `change` when a stamp has been kept, or could not be had. */
export const stamping = new EventTarget();

const LEEWAY_MS = 10_000;
const LONGEST_WAIT_MS = 60_000;
const A_MOVE_MATTERS_MS = 24 * 3600_000;

/** @type {Map<string, Wanted & { isWaiting: boolean }>} All of this visit, by the bytes that are to be stamped. */
const pursued = new Map();

/** A slow clock on this device would otherwise send every receipt to the witnesses. */
let slowByMs = 0;

export function watchForStamps() {
  witnesses();
  for (const wanted of Object.values(recall("unstamped") ?? {})) pursue(wanted);
  deliveries.addEventListener("undelivered", (event) => {
    const { stream, of } = /** @type {CustomEvent} */ (event).detail;
    want(stream, of, Date.now() + A_MOVE_MATTERS_MS);
  });

  /** @type {string[] | undefined} */
  let turns;
  waiting.addEventListener("change", () => {
    const [before, present] = [turns, me?.games.map(({ id }) => id)];
    turns = present;
    const isLost = (/** @type {string} */ id) => !present?.includes(id) && !isInView(id);
    if (present && (before?.some(isLost) ?? true)) lookThroughNotices().catch(tolerate);
  });
}

/** Whether the witnesses have been asked in vain for a stamp in this game, and will be asked again. */
export const isAwaitingStamp = (/** @type {string} */ id) =>
  [...pursued.values()].some(
    ({ stream, isWaiting, until }) => stream === id && isWaiting && Date.now() < until,
  );

/**
 * Stops asking about a move whose turn is over, and asks about a receipt that is dated ahead.
 * @type {(id: string, entries: Entry[], record?: GameRecord) => Promise<void>}
 */
export async function reviewStamps(id, entries, record) {
  const turn =
    entries.findLast(({ event }) => ["TurnStarted", "GameEnded"].includes(event.type))?.event.seq ?? 0;
  for (const pursuit of pursued.values()) {
    const { stream, of, isWaiting, until } = pursuit;
    if (stream !== id || typeof of === "string" || of.signed.seen >= turn || !isWaiting || !until) continue;
    pursuit.until = 0;
    tell();
  }
  await stampIfAhead(id, entries, record);
}

/**
 * Dates never go back, so of the receipts at hand only the newest is worth a stamp, and only if its date is new.
 * @type {(id: string, entries: Entry[], record?: GameRecord) => Promise<void>}
 */
async function stampIfAhead(id, entries, record) {
  if (!myLastAction(entries) || !(await canCheckSignatures)) return;
  const namedBy = (/** @type {string} */ receipt) => entries[readReceipt(receipt).seq - 1]?.event;
  const stampedDates = myStamps(id).map(({ of }) => typeof of === "string" && namedBy(of)?.at);
  const receipts = [...kept(id).receipts, record?.receipt ?? ""]
    .map((receipt) => ({ receipt, event: namedBy(receipt) }))
    .filter(({ event }) => event && isAhead(event.at))
    .sort((a, b) => b.event.seq - a.event.seq);
  for (const { receipt, event } of receipts) {
    if (stampedDates.includes(event.at)) return;
    if (await vouches(receipt, entries, serverKeys(record)))
      return want(id, receipt, Date.parse(event.at) - LEEWAY_MS);
  }
}

/** By this device's clock, since `now()` follows the server's. */
export const isAhead = (/** @type {string} */ date) => Date.parse(date) > Date.now() + slowByMs + LEEWAY_MS;

const isInView = (/** @type {string} */ id) => location.pathname === `/games/${id}`;

/** A game's page looks after its own game. Of any other, a notice is the first sign. */
async function lookThroughNotices() {
  if (!(await witnessesToAsk())?.length) return;
  /** @type {{ notices: Notice[] }} */
  const { notices } = await get("/me/notices?limit=20");
  for (const id of new Set(notices.flatMap(({ game, at }) => (game && isAhead(at) ? game : [])))) {
    /** @type {GameRecord} */
    const record = await get(`/games/${id}/record`);
    await stampIfAhead(id, record.events, record);
  }
}

/** @type {(stream: string, of: Wanted["of"], until: number) => void} */
function want(stream, of, until) {
  if (account) pursue({ stream, player: account.player.id, of, until });
}

/** What is wanted is stored, so that a later visit goes on asking. */
async function pursue(/** @type {Wanted} */ wanted) {
  const bytes = canonical(wanted.of);
  if (pursued.has(bytes)) return;
  const pursuit = { ...wanted, isWaiting: false };
  pursued.set(bytes, pursuit);
  remember("unstamped", { ...recall("unstamped"), [bytes]: wanted });
  for (let tries = 0; Date.now() < pursuit.until && !(await isSettled(wanted)); tries++) {
    pursuit.isWaiting = true;
    tell();
    await pause(Math.min(LONGEST_WAIT_MS, 1000 * 1.5 ** tries));
  }
  pursuit.isWaiting = false;
  remember("unstamped", { ...recall("unstamped"), [bytes]: undefined });
  tell();
}

/** Asks every witness once. False if it is worth asking again. */
async function isSettled(/** @type {Wanted} */ { stream, player, of, until }) {
  const bytes = canonical(of);
  const isStamped = () => kept(stream).stamps?.some((each) => canonical(each.of) === bytes);
  const all = await witnessesToAsk();
  if (isStamped() || all?.length === 0) return true;
  const hash = hex(await sha256(utf8(bytes)));

  async function ask(/** @type {import("./witnesses.js").Witness} */ witness) {
    const given = await askForStamp(witness, hash);
    if (given && Date.parse(given.at) < until) {
      const stamp = { ...given, of, player, host: hostOf(witness) };
      if (!isStamped() && !isInView(stream)) toast(stampInWords(stamp));
      keepStamp(stream, stamp);
      tell();
    }
    return given ? [Date.parse(given.at) - Date.now()] : [];
  }

  const leads = (await Promise.all((all ?? []).map(ask))).flat();
  if (leads.length > 0) slowByMs = Math.max(0, Math.min(...leads));
  return leads.length > 0;
}

const tell = () => stamping.dispatchEvent(new Event("change"));
