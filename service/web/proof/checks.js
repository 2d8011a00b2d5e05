/** Checks a game's events against each other, the server's signature, the page, and what was kept. */
import { dataOf } from "../core/entries.js";
import { canonical, digest } from "./bytes.js";
import { fault, sound, unchecked } from "./findings.js";
import { isTrusted, pinnedKeys } from "./keys.js";
import { isIncluded, isSignedBy, readReceipt, textOf, vouches } from "./notes.js";

/** @typedef {import("./findings.js").Check} Check */

/** @type {(record?: GameRecord) => string[]} Whether they can be trusted is a check of its own. */
export const serverKeys = (record) => (record ? [record.key, ...(record.earlier_keys ?? [])] : pinnedKeys());

/** @type {Check} */
export async function order({ id, stored, record, known }) {
  const gap = stored.findIndex(({ event }, index) => event?.seq !== index + 1 || event.stream !== id);
  if (gap >= 0) return [fault("misplaced", { seq: gap + 1 })];
  const promised = Math.max(known, readReceipt(record?.receipt ?? "").seq || 0);
  const isCutShort = stored.length < promised || !stored.at(-1)?.event.last;
  return isCutShort ? [fault("misplaced", { seq: stored.length + 1 })] : [];
}

/** @type {Check} */
export async function chain({ stored, seen, entries }) {
  for (const each of [stored, seen]) {
    let prev = "0".repeat(64);
    for (const [index, { event }] of each.entries()) {
      if (event?.seq !== index + 1) return []; // `order` names it.
      if (event.prev !== prev) return [fault("broken", { seq: Math.max(1, index), next: index + 1 })];
      prev = await digest(event);
    }
  }
  return [sound("chain", { count: entries.length })];
}

/** @type {Check} */
export async function retelling({ stored, seen }) {
  const differing = stored.find(({ event }) => {
    const first = seen[event.seq - 1];
    return first && canonical(first.event) !== canonical(event);
  });
  return differing ? [fault("retold", { seq: differing.event.seq })] : [];
}

/** @type {Check} */
export async function seals({ stored, seen }) {
  for (const { event, opened } of [...stored, ...seen]) {
    if (opened && (await digest(opened)) !== event.seal) return [fault("badSeal", { seq: event.seq })];
  }
  const sealed = stored.filter(({ event }) => event.seal);
  const shut = sealed.filter(({ opened }) => !opened);
  const isOver = stored.some(({ event }) => ["GameEnded", "GameCancelled"].includes(event.type));
  if (isOver && shut.length > 0) return [fault("withheld", { seq: shut[0].event.seq })];
  const draws = sealed.filter(({ event, opened }) => opened && event.type === "TilesDrawn").length;
  if (isOver) return draws ? [sound("seals", { count: draws })] : [];
  return [...(draws ? [sound("someSeals", { count: draws })] : []), unchecked("noSeals")];
}

/** @type {Check} */
export async function shown({ view, entries: all }) {
  if (!view || all.length < view.seq) return [];
  const entries = all.slice(0, view.seq);
  const plays = dataOf(entries, "TilesPlaced");
  const ending = dataOf(entries, "GameEnded").at(0);
  const standing = dataOf(entries, "DisputeRuled").at(-1) ?? ending;
  const total = (/** @type {number} */ seat) =>
    plays.reduce((sum, play) => sum + (play.seat === seat ? play.score : 0), 0);
  const recorded = [
    dataOf(entries, "PlayerJoined").map(({ player }) => player),
    plays
      .flatMap((play) => play.tiles)
      .map(canonical)
      .sort(),
    ending?.scores ?? view.seats.map((_, seat) => total(seat)),
    standing?.winners,
  ];
  const drawn = [
    view.seats.flatMap(({ player }) => player?.id ?? []),
    view.board.map(canonical).sort(),
    view.seats.map(({ score }) => score),
    view.result?.winners,
  ];
  return [canonical(recorded) === canonical(drawn) ? sound("shown") : fault("misshown")];
}

/** @type {Check} */
export async function deal({ stored, kept }) {
  if (!kept.created) return [unchecked("noCommitment")];
  if (kept.created !== (await digest(stored[0].event))) return [fault("recommitted")];
  const receipted = kept.receipts.map((receipt) => readReceipt(receipt).seq);
  const joins = stored.flatMap(({ event }, at) => {
    if (event.type !== "PlayerJoined" || !kept.entropy[event.data.player]) return [];
    const isKept = event.data.entropy === kept.entropy[event.data.player];
    const last = stored.slice(at).find((entry) => entry.event.last)?.event.seq ?? 0;
    // This browser's join may have been lost, and another device's signed. A strange key is asked about.
    return isKept || !event.data.signed || receipted.includes(last) ? isKept : [];
  });
  if (joins.includes(false)) return [fault("lostEntropy")];
  return [joins.length ? sound("deal") : unchecked("noCommitment")];
}

/** @type {Check} */
export async function signature({ record, stored }) {
  if (!record) return [unchecked("noRecord")];
  const seq = stored.length;
  const holds =
    readReceipt(record.receipt).seq === seq && (await vouches(record.receipt, stored, [record.key]));
  return [holds ? sound("signed", { seq }) : fault("unsigned", { seq })];
}

/** @type {Check} */
export async function serverKey({ record }) {
  if (!record) return [];
  return [(await isTrusted(record.key)) ? sound("pinned") : fault("strangeKey", { key: record.key })];
}

/** @type {Check} */
export async function receipts({ record, stored, kept }) {
  const keys = serverKeys(record);
  if (keys.length === 0 || kept.receipts.length === 0) return [];
  for (const receipt of kept.receipts) {
    if (!(await vouches(receipt, stored, keys)))
      return [fault("brokenReceipt", { seq: readReceipt(receipt).seq })];
  }
  return [sound("receipts", { count: kept.receipts.length })];
}

/** @type {Check} */
export async function ledger({ record }) {
  if (!record) return [];
  if (!record.ledger) return [unchecked("noLedger")];
  const isSigned = await isSignedBy(record.ledger.checkpoint, record.key);
  const holds = isSigned && (await isIncluded(textOf(record.receipt), record.ledger));
  return [holds ? sound("ledger") : fault("badLedger")];
}
