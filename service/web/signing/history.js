/** Reads from the events of a game, tournament or league who did what, in the exact forms that are signed. */
import { get } from "../core/api.js";
import { digest } from "../proof/bytes.js";

/** @typedef {{ type: string } & Record<string, Json>} Form An action's exact form. */
/** @typedef {{ key: string, seen: number, digest: string, signature: string, locked?: boolean }} Signed */
/**
 * @typedef {object} Action
 * @property {number} seq
 * @property {string} player
 * @property {Form} form A swap's has no tiles while they are sealed.
 * @property {Signed} [signed]
 * @property {number} earliest The least `seen` that it may be signed over.
 * @property {string} [lock] The key that it must bear.
 */

export const isGame = (/** @type {string} */ path) => path.startsWith("/games/");

/** @type {(path: string) => Promise<Entry[]>} Those of a tournament or a league come only in its record. */
export const entriesAt = async (path) => (await get(`${path}/${isGame(path) ? "events" : "record"}`)).events;

/** @type {(path: string, word: string) => string} Where a word that was asked for in a game is answered. */
export const wordPath = (path, word) => `${path}/words/${encodeURIComponent(word)}`;

/** Format 1 has no signatures. */
export const takesSignatures = (/** @type {Json[]} */ entries) => entries[0]?.event.data.format >= 2;

export const isMove = (/** @type {Form} */ form) => "turn" in form;

/** @type {(stream: string, entries: Entry[]) => Promise<boolean>} Whether each holds the hash of the one before. */
export async function isChain(stream, entries) {
  const hashes = ["0".repeat(64), ...(await Promise.all(entries.map(({ event }) => digest(event))))];
  return entries.every(
    ({ event }, at) => event.stream === stream && event.seq === at + 1 && event.prev === hashes[at],
  );
}

/** @type {(player: string, seen: Entry["event"], formHash: string) => Promise<string>} What a signature covers. */
export const actionText = async (player, seen, formHash) =>
  `vortejo action 1\n${seen.stream}\n${player}\n${seen.seq}\n${await digest(seen)}\n${formHash}\n`;

/** @type {(entries: Json[]) => { actions: Action[], locks: Map<string, string> }} `locks` is by player. */
export function historyOf(entries) {
  /** @type {Action[]} */
  const actions = [];
  const [players, latest, locks] = [new Map(), new Map(), new Map()];
  const isPaired = Boolean(entries[0]?.event.data.tournament);
  const isDivision = Boolean(entries[0]?.event.data.league);
  const created = entries.find(({ event }) => event.last)?.event.seq;
  let turn = { seq: 0, data: { turn: 0 } };
  let opened = 1;
  for (const entry of entries) {
    const { seq, type, data } = entry.event;
    if (type === "TurnStarted") turn = entry.event;
    // A league's sign-up, and its lock, are for one season.
    if (type === "SignUpOpened") {
      opened = seq;
      locks.clear();
    }
    const form = formOf(entry, turn.data.turn);
    if (!form) continue;
    if (type === "PlayerJoined") players.set(data.seat, data.player);
    // A gift's `seat` is the one that gets it.
    const player = data.role === "opponent" ? data.by : (players.get(data.seat) ?? data.player);
    // A new entry takes the place of the one before, lock and all.
    if (type === "EntrantJoined" || type === "MemberSignedUp") locks.delete(player);
    const isSeating = seq <= created && (type === "PlayerJoined" ? isPaired || data.bot : isDivision);
    const earliest = Math.max(latest.get(player) ?? 1, isMove(form) ? turn.seq : opened);
    if (!isSeating)
      actions.push({ seq, player, form, signed: data.signed, earliest, lock: locks.get(player) });
    const lock = isSeating ? data.key : form.locked && data.signed.key;
    if (lock && !locks.has(player)) locks.set(player, lock);
    latest.set(player, seq);
  }
  return { actions, locks };
}

/** @type {(entries: Entry[], player: string) => Action[]} */
export const actionsBy = (entries, player) =>
  historyOf(entries).actions.filter((each) => each.player === player);

/** @type {(entry: Json, turn: number) => Form | undefined} */
function formOf({ event: { type, data }, opened }, turn) {
  switch (type) {
    case "PlayerJoined":
    case "EntrantJoined":
    case "MemberSignedUp":
      return { type: "join", entropy: data.entropy, ...(data.signed?.locked && { locked: true }) };
    case "TilesPlaced":
      return { type: "place", turn, tiles: data.tiles };
    case "TilesSwapped": {
      const { tiles, nonce } = opened?.data ?? {};
      return { type: "swap", turn, ...(opened && { tiles }), ...(nonce && { nonce }) };
    }
    case "TurnPassed":
      return { type: "pass", turn };
    case "PlayerSurrendered":
      return { type: "surrender" };
    case "TimeGiven":
      return data.role === "opponent" ? { type: "time", seat: data.seat, seconds: data.seconds } : undefined;
    case "WordAllowed":
      return data.role === "opponent" ? { type: "allow", word: data.word } : undefined;
    case "EntrantWithdrew":
    case "MemberWithdrew":
      return { type: "withdraw" };
  }
}
