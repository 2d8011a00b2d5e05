/** Shows an arbiter what each stamp in a dispute proves. */
import { h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { duration, moment } from "../core/time.js";
import { nameOfKey } from "../proof/notes.js";
import { hostOf, rememberedWitnesses } from "../proof/witnesses.js";
import { shortName } from "../signing/keyring.js";
import { formInWords } from "../signing/notes.js";
import { facts, mark } from "./facts.js";
import { historyInWords } from "./signatures.js";

/** @typedef {(seat: number) => string} Namer */

const t = phrases("disputes/stamps");

/** @type {(stamps: Json[], name: Namer, timeouts?: Json[]) => Child} `timeouts` are the turns of a dispute about the clock. */
export const stampsEvidence = (stamps, name, timeouts) =>
  byWhatWasStamped(stamps).map((stamp) =>
    h(
      "div.stamp",
      stamp.kind === "move" ? ofMove(stamp, name, timeouts) : ofReceipt(stamp, timeouts),
      stamp.former_witness && mark(false, t("former")),
    ),
  );

/** @type {(stamps: Json[]) => Json[]} Newest first. Each is the earliest by a present witness, with `all` beside it. */
function byWhatWasStamped(stamps) {
  const subject = (/** @type {Json} */ { seq, seat, key, action }) =>
    JSON.stringify([seq, seat, key, action]);
  return [...new Set(stamps.map(subject))].reverse().map((wanted) => {
    const all = stamps
      .filter((stamp) => subject(stamp) === wanted)
      .sort((a, b) => a.former_witness - b.former_witness || a.at.localeCompare(b.at));
    return { ...all[0], all };
  });
}

/** Its host if the server still lists it, and the name that it gives itself. */
export function witnessInWords(/** @type {string} */ key) {
  const listed = rememberedWitnesses()?.find((each) => each.key === key);
  return listed ? t("witness", { host: hostOf(listed), name: nameOfKey(key) }) : nameOfKey(key);
}

/** @type {(stamp: Json, name: Namer, timeouts?: Json[]) => Child} */
function ofMove(stamp, name, timeouts) {
  const { seat, key, legal, seat_used_key: isOwnKey, seconds_before_deadline: early } = stamp;
  const [player, isInTime] = [name(seat), early > 0];
  const isBeside =
    stamp.recorded || timeouts?.every((each) => each.turn !== stamp.turn || each.seat !== seat);
  const finding = legal && isOwnKey && isInTime ? "inTime" : "doubtful";
  return [
    h("h3", t(isBeside ? "beside" : finding, { name: player })),
    mark(isOwnKey, t(isOwnKey ? "ownKey" : "otherKey", { name: player, key: shortName(key) })),
    legal === null ? h("p", t("unjudged")) : mark(legal, t(legal ? "legal" : "illegal")),
    stamp.refusal && h("p.muted", { lang: "en" }, stamp.refusal),
    early !== null && mark(isInTime, t(isInTime ? "before" : "after", { span: span(Math.abs(early)) })),
    facts([
      [t("move", { turn: stamp.turn ?? "–" }), formInWords(stamp.action)],
      [t("stamped"), stampedBy(stamp)],
      [t("key"), historyInWords(stamp.history)],
    ]),
    h("p.muted", t("unsent")),
  ];
}

/** @type {(stamp: Json, timeouts?: Json[]) => Child} */
function ofReceipt(stamp, timeouts) {
  const { seq, dated, seconds_ahead: ahead } = stamp;
  const isFalse = stamp.falsely_dated !== null;
  // The events of one append share a date, so a receipt with a timeout's date is that timeout's.
  const turn = timeouts?.findLast(({ ended }) => ended === dated);
  const early = turn ? (Date.parse(turn.deadline) - Date.parse(stamp.at)) / 1000 : 0;
  const ofTimeout = isFalse ? "calledEarly" : "seemsEarly";
  const ofOther = isFalse ? "falseDate" : "receipt";
  return [
    h("h3", t(early > 0 ? ofTimeout : ofOther, { seq })),
    early > 0 && mark(false, t("timeoutExisted", { span: span(early) })),
    ahead > 0
      ? [
          mark(false, t("ahead", { seq, span: span(ahead), dated: moment(dated, true) })),
          h("p.muted", t(isFalse ? "beyondClocks" : "withinClocks")),
        ]
      : mark(true, t("notAhead", { seq })),
    facts([[t("stamped"), stampedBy(stamp)]]),
  ];
}

const stampedBy = (/** @type {Json} */ { all }) =>
  all.map((/** @type {Json} */ { at, witness }) =>
    h("div", t("by", { when: moment(at, true), witness: witnessInWords(witness) })),
  );

/** Rounded down, to a unit of which it holds at least two. */
function span(/** @type {number} */ seconds) {
  const unit = [86_400, 3600, 60].find((each) => seconds >= 2 * each) ?? 1;
  return duration(Math.max(1, Math.floor(seconds / unit)) * unit);
}
