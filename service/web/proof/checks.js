/** Checks a game's record, and what this page was told, against each other and against what was kept. */
import { dataOf } from "../core/entries.js";
import { canonical, digest } from "./bytes.js";
import { isTrusted } from "./keys.js";
import { canCheckSignatures, isIncluded, isSignedBy, readReceipt, textOf } from "./notes.js";

/** @typedef {import("./wording.js").Claim} Claim */
/** @typedef {{ state: "sound" | "fault" | "unchecked", claim: Claim, facts?: Facts }} Finding */
/**
 * @typedef {object} Exhibits
 * @property {View} view
 * @property {Entry[]} seen The entries as they first reached this page. They may run ahead of the record.
 * @property {GameRecord} record
 * @property {import("./kept.js").Kept} kept As it was before the record was asked for.
 */

/** @type {(state: Finding["state"]) => (claim: Claim, facts?: Facts) => Finding} */
const finding = (state) => (claim, facts) => ({ state, claim, facts });
const [sound, fault, unchecked] = [finding("sound"), finding("fault"), finding("unchecked")];

/** @type {(exhibits: Exhibits) => Promise<Finding[]>} */
export async function examine(exhibits) {
  if (!crypto.subtle) return [unchecked("noCrypto"), unchecked("rules")];
  const signed = (await canCheckSignatures)
    ? [signature, key, receipts, ledger]
    : [() => unchecked("noEd25519")];
  const found = await Promise.all([chain, seals, shown, deal, ...signed].map((check) => check(exhibits)));
  return [...found.filter((each) => each !== null), unchecked("rules")];
}

/** @typedef {(exhibits: Exhibits) => Promise<Finding | null>} Check */

/** @type {Check} */
async function chain({ view, seen, record }) {
  for (const entries of [record.events, seen]) {
    let prev = "0".repeat(64);
    for (const [index, { event }] of entries.entries()) {
      if (event.seq !== index + 1 || event.stream !== view.id) return fault("misplaced", { seq: index + 1 });
      if (event.prev !== prev) return fault("broken", { seq: index, next: index + 1 });
      prev = await digest(event);
    }
  }
  for (const [index, { event }] of record.events.slice(0, seen.length).entries()) {
    if ((await digest(event)) !== (await digest(seen[index].event)))
      return fault("retold", { seq: index + 1 });
  }
  return sound("chain", { count: Math.max(seen.length, record.events.length) });
}

/** @type {Check} */
async function seals({ seen, record }) {
  for (const { event, opened } of [...record.events, ...seen]) {
    if (opened && (await digest(opened)) !== event.seal) return fault("badSeal", { seq: event.seq });
  }
  const sealed = record.events.filter(({ event }) => event.seal);
  const shut = sealed.filter(({ opened }) => !opened);
  const facts = { count: sealed.length - shut.length, shut: shut.length };
  if (shut.length === 0) return sound("seals", facts);
  const isOver = record.events.some(({ event }) => ["GameEnded", "GameCancelled"].includes(event.type));
  if (isOver) return fault("withheld", { seq: shut[0].event.seq });
  return facts.count ? sound("someSeals", facts) : unchecked("noSeals", facts);
}

/** @type {Check} */
async function shown({ view, seen }) {
  if (seen.length < view.seq) return null;
  const entries = seen.slice(0, view.seq);
  const plays = dataOf(entries, "TilesPlaced");
  const ending = dataOf(entries, "GameEnded").at(0);
  const standing = dataOf(entries, "DisputeRuled").at(-1) ?? ending;
  const total = (/** @type {number} */ seat) =>
    plays.reduce((sum, play) => sum + (play.seat === seat ? play.score : 0), 0);
  const recorded = [
    plays
      .flatMap((play) => play.tiles)
      .map(canonical)
      .sort(),
    ending?.scores ?? view.seats.map((_, seat) => total(seat)),
    standing?.winners,
  ];
  const drawn = [
    view.board.map(canonical).sort(),
    view.seats.map(({ score }) => score),
    view.result?.winners,
  ];
  return canonical(recorded) === canonical(drawn) ? sound("shown") : fault("misshown");
}

/** @type {Check} */
async function deal({ record, kept }) {
  if (!kept.created) return unchecked("noCommitment");
  if (kept.created !== (await digest(record.events[0].event))) return fault("recommitted");
  const joins = dataOf(record.events, "PlayerJoined");
  const mine = joins.filter(({ player }) => kept.entropy[player]);
  if (mine.some(({ player, entropy }) => entropy !== kept.entropy[player])) return fault("lostEntropy");
  return mine.length ? sound("deal") : unchecked("noCommitment");
}

/** @type {Check} */
async function signature({ record }) {
  const seq = record.events.length;
  const holds =
    readReceipt(record.receipt).seq === seq && (await vouches(record.receipt, record, [record.key]));
  return holds ? sound("signed", { seq }) : fault("unsigned", { seq });
}

/** @type {Check} */
const key = async ({ record }) => ((await isTrusted(record.key)) ? sound("pinned") : fault("strangeKey"));

/** @type {Check} */
async function receipts({ record, kept }) {
  const keys = [record.key, ...(record.earlier_keys ?? [])];
  for (const receipt of kept.receipts) {
    if (!(await vouches(receipt, record, keys)))
      return fault("brokenReceipt", { seq: readReceipt(receipt).seq });
  }
  return kept.receipts.length ? sound("receipts", { count: kept.receipts.length }) : null;
}

/** @type {Check} */
async function ledger({ record }) {
  if (!record.ledger) return unchecked("noLedger");
  const isSigned = await isSignedBy(record.ledger.checkpoint, record.key);
  const holds = isSigned && (await isIncluded(textOf(record.receipt), record.ledger));
  return holds ? sound("ledger", { index: record.ledger.index }) : fault("badLedger");
}

/** @type {(receipt: string, record: GameRecord, keys: string[]) => Promise<boolean>} */
async function vouches(receipt, record, keys) {
  const { stream, seq, hash } = readReceipt(receipt);
  const event = record.events[seq - 1]?.event;
  if (!event || event.stream !== stream || (await digest(event)) !== hash) return false;
  return (await Promise.all(keys.map((each) => isSignedBy(receipt, each)))).includes(true);
}
