/** Shows an arbiter which keys signed the disputed action, and the others of each seat. */
import { h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { moment } from "../core/time.js";
import { table } from "../frame/table.js";
import { shortName } from "../signing/keyring.js";
import { mark } from "./facts.js";

const t = phrases("disputes/signatures");

/** @type {(found: Json, name: (seat: number) => string) => Child} */
export const signaturesEvidence = ({ action, seats, fault }, name) => [
  action ? disputed(action, seats, name(action.seat)) : h("p", t("noAction")),
  fault && [
    mark(false, t(fault.against_operator ? "operatorsFault" : "fault")),
    h("p.fault", { lang: "en" }, fault.detail),
  ],
  seats.map((/** @type {Json} */ { seat, locked_to: lock, signers }) => [
    h("h3", name(seat)),
    h("p.muted", lock ? t("locked", { key: shortName(lock) }) : t("unlocked")),
    signers.length > 0 &&
      table(
        name(seat),
        [t("key"), t("events"), t("history")],
        signers.map((/** @type {Json} */ { key, seqs, history }) => [
          key ? h("code", { title: key }, shortName(key)) : t("noKey"),
          seqs.join(", "),
          key ? historyInWords(history) : "–",
        ]),
      ),
  ]),
];

/** How a player has used a key on this site. */
export const historyInWords = (/** @type {Json} */ history) =>
  history
    ? t("used", { count: history.count, first: moment(history.first_used), last: moment(history.last_used) })
    : t("neverUsed");

/** @type {(action: Json, seats: Json[], name: string) => Child} */
function disputed({ seq, at, type, key, seat }, seats, name) {
  const { signers, locked_to: lock } = seats[seat];
  // The joins follow the first event. A tournament's are not the players' own, and bear no signature.
  const isTied = lock || signers[0].seqs[0] <= 1 + seats.length;
  const first = isTied ? "sameKey" : "firstKey";
  const signed = key === (lock ?? signers[0].key) ? first : "otherKey";
  const unsigned = signers.length > 1 ? "unsigned" : "neverSigned";
  const claim = key ? signed : unsigned;
  const said = t(claim, { name, key: shortName(key ?? "") });
  return [
    h("h3", t("action", { seq, name, deed: t.or(type, type), when: moment(at, true) })),
    claim === "firstKey" ? h("p", said) : mark(claim === "sameKey", said),
  ];
}
