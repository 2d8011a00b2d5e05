/** Says whose signatures a game's moves bear. */
import { dataOf } from "../core/entries.js";
import { listOf } from "../core/language.js";
import { nameOf } from "../core/players.js";
import { account } from "../core/session.js";
import { hasDenied } from "../signing/doubts.js";
import { takesSignatures } from "../signing/history.js";
import { shortName } from "../signing/keyring.js";
import { signersOf } from "../signing/signers.js";
import { fault, notice, sound, summary, unchecked } from "./findings.js";
import { isMove } from "./moves.js";
import { eventInWords } from "./wording.js";

/** @typedef {import("./findings.js").Finding} Finding */
/** @typedef {import("../signing/signers.js").SeatSigners & { name: string, isUntied: boolean }} NamedSeat
 * `isUntied`: a tournament seated the player with no key, so the first to sign could be anyone's.
 */

const FAULTS = /** @type {const} */ ({
  signature: "badSignature",
  changed: "changedAction",
  stale: "staleAction",
  lock: "brokenLock",
});

/** @type {import("./findings.js").Check} */
export async function signers({ entries, record, view }) {
  if (!takesSignatures(entries)) return [summary("serverOnly"), unchecked("oldFormat")];
  const joins = dataOf(entries, "PlayerJoined");
  const isPaired = Boolean(dataOf(entries, "GameCreated")[0].tournament);
  const seats = ((await signersOf(entries)) ?? []).map((seat, at) => {
    const { player: id, bot } = joins[at];
    const name = nameOf(view?.seats[at]?.player ?? { id, bot, name: record?.names[id] ?? id });
    return { ...seat, name, isUntied: isPaired && !seat.lockedTo };
  });
  return [
    entries.some(isMove) ? inBrief(seats) : summary("noMoves"),
    ...seats.flatMap((seat) => (seat.faults.length > 0 ? faultsOf(seat) : inDetail(seat, entries))),
    ...(seats.some(({ signers }) => signers.some(({ key }) => key)) ? [unchecked("whoseKey")] : []),
    ...(seats.some(({ isBot }) => isBot) ? [unchecked("bots")] : []),
  ];
}

/** Joining counts as much as moving: a key that did not join could be anyone's. */
function habitOf(/** @type {NamedSeat} */ { signers }) {
  const isAnyUnsigned = signers.some(({ key }) => key === null);
  if (signers.length === 0) return "idle";
  if (signers.length === 1) return isAnyUnsigned ? "never" : "always";
  return isAnyUnsigned ? "sometimes" : "severalKeys";
}

/** @type {(seats: NamedSeat[]) => Finding} The weakest seats decide. */
function inBrief(seats) {
  const who = (/** @type {ReturnType<typeof habitOf>} */ habit) =>
    seats.filter((seat) => !seat.isBot && habitOf(seat) === habit).map(({ name }) => name);
  const [always, never, sometimes, severalKeys] = [
    who("always"),
    who("never"),
    who("sometimes"),
    who("severalKeys"),
  ];
  if (
    seats.some(
      ({ player, signers }) =>
        player === account?.player.id && signers.some(({ key }) => key && hasDenied(player, key)),
    )
  )
    return summary("deniedKey");
  if (sometimes.length > 0) return summary("partlySigned", { names: listOf(sometimes) });
  if (severalKeys.length > 0) return summary("severalKeys", { names: listOf(severalKeys) });
  if (always.length === 0) return summary(seats.every(({ isBot }) => isBot) ? "onlyBots" : "nobodySigned");
  if (never.length > 0) return summary("someSigned", { names: listOf(always), others: listOf(never) });
  if (seats.some(({ isUntied, signers }) => isUntied && signers.length > 0)) return summary("everySigned");
  if (always.length === seats.length)
    return summary(seats.length === 2 ? "bothSigned" : "allSigned", { count: seats.length });
  const count = seats.filter(({ isBot }) => isBot).length;
  return summary(count > 0 ? "signedButBots" : "namedSigned", { names: listOf(always), count });
}

/** @type {(seat: NamedSeat) => Finding[]} */
const faultsOf = ({ name, faults }) => faults.map(({ seq, kind }) => fault(FAULTS[kind], { name, seq }));

/** @type {(seat: NamedSeat, entries: Entry[]) => Finding[]} */
function inDetail(seat, entries) {
  const { name, isBot, lockedTo, signers } = seat;
  const habit = habitOf(seat);
  const lock = lockedTo ? [sound("locked", { name, key: shortName(lockedTo) })] : [];
  if (isBot || habit === "idle") return lock;
  if (habit === "never") return [unchecked("neverSigned", { name })];
  if (habit === "always") {
    const facts = { name, key: shortName(signers[0].key ?? "") };
    return [seat.isUntied ? unchecked("untiedKey", facts) : sound("oneKey", facts), ...lock];
  }
  return signers.map(({ key, seqs }) => {
    const which = listOf(seqs.map((seq) => eventInWords(entries, seq)));
    return key ? notice("byKey", { name, which, key: shortName(key) }) : notice("byNoKey", { name, which });
  });
}
