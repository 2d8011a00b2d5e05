/** Checks how far the server's witnesses have seen a game, and by when. */
import { listOf } from "../core/language.js";
import { moment } from "../core/time.js";
import { digest } from "./bytes.js";
import { fault, notice, sound, summary, unchecked } from "./findings.js";
import { moveAt } from "./moves.js";
import { cosignedAt, isIncluded, nameOfKey } from "./notes.js";
import { hostOf, tryOut, witnesses } from "./witnesses.js";

/** @typedef {import("./findings.js").Finding} Finding */
/** @typedef {import("./witnesses.js").Witness} Witness */
/** @typedef {{ seq: number, at: string }} Sighting The witness had seen the events up to `seq` by then. */
/** @typedef {Witness & import("./witnesses.js").Trial & { sightings: Sighting[], reach: number }} Testimony */

const CLOCKS_MAY_DIFFER_MS = 5 * 60_000;
const OF_A_DISPUTE = ["DisputeOpened", "StatementAdded", "DisputeRuled"];

/** @type {(time: string, other: string) => boolean} By more than two honest clocks could differ. */
export const isLongAfter = (time, other) => Date.parse(time) - Date.parse(other) > CLOCKS_MAY_DIFFER_MS;

/** @type {import("./findings.js").Check} */
export async function witnessed({ record, entries, isRead }) {
  const all = await witnesses(isRead);
  if (all?.length === 0) return [summary("noWitness"), unchecked("unwitnessed")];
  if (!all || !record) return [summary("witnessUnknown")];
  const given = await Promise.all(all.map((witness) => sightingsBy(witness, record)));
  const faults = given.flatMap((each) => each.faults);
  if (faults.length > 0 || !isRead) return faults;
  const testimonies = await Promise.all(
    all.map(async (witness, index) => {
      const { sightings } = given[index];
      return { ...witness, ...(await tryOut(witness)), sightings, reach: sightings.at(-1)?.seq ?? 0 };
    }),
  );
  return [
    inBrief(testimonies, entries),
    ...testimonies.flatMap((testimony) => inDetail(testimony, entries)),
    ...lateTurns(testimonies, entries),
    ...(testimonies.some(({ stamps }) => stamps) ? [] : [notice("noStamps")]),
  ];
}

/** @type {(witness: Witness, record: GameRecord) => Promise<{ sightings: Sighting[], faults: Finding[] }>} In order. */
async function sightingsBy(witness, { key, events, witnessed }) {
  const [origin, host] = [nameOfKey(key), hostOf(witness)];
  /** @type {Sighting[]} */
  const sightings = [];
  const failing = (/** @type {Finding} */ found) => ({ sightings, faults: [found] });
  for (const proof of witnessed ?? []) {
    const at = await cosignedAt(proof.checkpoint, witness.key);
    if (at === undefined) continue;
    if (at === null) return failing(fault("badCosignature", { host }));
    const { seq } = proof;
    const event = events[seq - 1]?.event;
    const leaf = event && `vortejo receipt 1\n${origin}\n${event.stream}\n${seq}\n${await digest(event)}\n`;
    if (!leaf || !proof.checkpoint.startsWith(`${origin}\n`) || !(await isIncluded(leaf, proof)))
      return failing(fault("badWitnessProof", { host, seq }));
    if (isLongAfter(event.at, at))
      return failing(fault("postdated", { host, seq, dated: moment(event.at), when: moment(at) }));
    sightings.push({ seq, at });
  }
  return { sightings: sightings.sort((a, b) => a.seq - b.seq), faults: [] };
}

/** @type {(reach: number, entries: Entry[]) => "All" | "Part" | "Start"} */
function extent(reach, entries) {
  if (entries.slice(reach).every(({ event }) => OF_A_DISPUTE.includes(event.type))) return "All";
  return moveAt(entries, reach) > 0 ? "Part" : "Start";
}

/** @type {(testimonies: Testimony[], entries: Entry[]) => Finding} */
function inBrief(testimonies, entries) {
  const named = (/** @type {Testimony[]} */ some) => ({
    hosts: listOf(some.map(hostOf)),
    count: some.length,
  });
  const refusing = testimonies.filter(({ trouble }) => trouble === "refused");
  if (refusing.length > 0) return summary("witnessRefuses", named(refusing));
  const signing = testimonies.filter(({ reach }) => reach > 0);
  if (signing.length === 0) return summary("notWitnessed");
  const confirmed = signing.filter(({ isConfirmed }) => isConfirmed);
  if (confirmed.length === 0) return summary("witnessUnconfirmed");
  const reach = Math.max(...confirmed.map((each) => each.reach));
  const furthest = confirmed.filter((each) => each.reach === reach);
  return summary(`witnessed${extent(reach, entries)}`, { ...named(furthest), move: moveAt(entries, reach) });
}

/** @type {(testimony: Testimony, entries: Entry[]) => Finding[]} */
function inDetail(testimony, entries) {
  const { key, trouble, sightings, reach, isConfirmed } = testimony;
  const who = { host: hostOf(testimony), name: nameOfKey(key) };
  const facts = { ...who, move: moveAt(entries, reach), when: moment(sightings.at(-1)?.at ?? "") };
  const seen = isConfirmed ? sound(`saw${extent(reach, entries)}`, facts) : unchecked("unconfirmed", facts);
  return [
    reach > 0 ? seen : unchecked("sawNothing", who),
    ...(trouble ? [trouble === "refused" ? notice("refused", who) : unchecked("silent", who)] : []),
  ];
}

/** @type {(testimonies: Testimony[], entries: Entry[]) => Finding[]} A server could invent a turn once it was too late. */
function lateTurns(testimonies, entries) {
  const sightings = testimonies.flatMap((each) => each.sightings);
  return entries.flatMap(({ event }, index) => {
    if (event.type !== "PlayerTimedOut") return [];
    const start = entries.slice(0, index).findLast((entry) => entry.event.type === "TurnStarted")?.event;
    const [first] = sightings.flatMap(({ seq, at }) => (start && seq >= start.seq ? at : [])).sort();
    if (!start || !first || !isLongAfter(first, start.at)) return [];
    return unchecked("lateTurn", {
      move: moveAt(entries, event.seq),
      dated: moment(start.at),
      when: moment(first),
    });
  });
}
