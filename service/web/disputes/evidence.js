/** Lays out the evidence that the server gathers for each kind of dispute. */
import { tileRow } from "../board/tile.js";
import { h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { nameOf } from "../core/players.js";
import { duration, lengthInWords, moment, now } from "../core/time.js";
import { table } from "../frame/table.js";
import { tilesOf } from "../game/position.js";
import { working } from "../game/working.js";
import { recordButton } from "../proof/downloads.js";
import { conductEvidence } from "./conduct.js";
import { facts, mark } from "./facts.js";
import { signaturesEvidence } from "./signatures.js";
import { stampsEvidence, witnessInWords } from "./stamps.js";
import { whyMissing } from "./wording.js";

const t = phrases("disputes/evidence");

/** @typedef {{ view: Parties, kinds: TileKind[], name(seat: number): string }} Context */

const yesOrNo = (/** @type {boolean} */ holds) => mark(holds, t(holds ? "yes" : "no"));

/** @type {(rows: { agrees: boolean }[], phrase: "playsAgree" | "drawsAgree") => HTMLElement} A long list, summed up. */
function tally(rows, phrase) {
  const count = rows.filter(({ agrees }) => agrees).length;
  return h("b", mark(count === rows.length, t(phrase, { count, all: rows.length })));
}

/** @type {(items: Json[], draw: (item: Json) => Json) => Json[]} */
const each = (items, draw) => items.map(draw);

/** @type {Record<string, (found: Json, context: Context) => Child>} */
const LAYOUTS = {
  score: ({ plays, totals }, { kinds, name }) => [
    plays.length > 1 && tally(plays, "playsAgree"),
    each(plays, ({ turn, seat, play, computed, agrees }) => [
      h("h3", t("turn", { turn, name: name(seat) })),
      working(play),
      mark(agrees, t(computed === null ? "refused" : "rescored", { score: play.score, computed })),
    ]),
    h("h3", t("totals")),
    table(
      t("totals"),
      [t("player"), t("plays"), t("rack"), t("adjustment"), t("total")],
      each(totals, (row) => [
        name(row.seat),
        row.plays,
        tileRow(tilesOf(kinds, row.rack)),
        row.adjustment,
        h("b", row.score),
      ]),
    ),
  ],
  word: ({ dictionary, words }, { name }) => [
    table(
      t("word"),
      [t("word"), t("player"), t("listed")],
      each(words, ({ word, seat, valid, gloss, reason, allowed }) => [
        [h("b", word), h("span.meaning", { lang: "en" }, gloss ?? reason)],
        name(seat),
        allowed ? t("allowed") : yesOrNo(valid),
      ]),
    ),
    facts([[t("list"), h("code", `${dictionary.name} ${dictionary.hash}`)]]),
  ],
  draw: ({ created, secret, entropy, draws }, { kinds, name }) => [
    tally(draws, "drawsAgree"),
    h("p.muted", t("draws")),
    table(
      t("draws"),
      [t("player"), t("recorded"), t("derived"), t("agrees")],
      each(draws, (row) => [
        name(row.seat),
        tileRow(tilesOf(kinds, row.recorded)),
        tileRow(tilesOf(kinds, row.derived)),
        yesOrNo(row.agrees),
      ]),
    ),
    facts([
      [t("commitment"), h("code", created)],
      [t("secret"), h("code", secret)],
      ...each(entropy, (row) => [
        t("entropy", { name: name(row.seat) }),
        row.sent ? h("code", row.entropy) : t("noEntropy"),
      ]),
    ]),
  ],
  timeout: ({ move_seconds, turns }, { view, name }) =>
    each(turns, (turn) => [
      h("h3", t("turn", { turn: turn.turn, name: name(turn.seat) })),
      facts([
        [t("allowed"), duration(move_seconds)],
        ...bankFacts(turn, view),
        [t("started"), moment(turn.started, true)],
        ...each(turn.witnessed, ({ witness, at }) => [
          t("witnessed", { witness: witnessInWords(witness) }),
          moment(at, true),
        ]),
        ...each(turn.extensions, ({ deadline, reason }) => [
          t("extended", { deadline: moment(deadline, true) }),
          reason.text ?? whyMissing(reason),
        ]),
        ...each(turn.outages, ({ since, until }) => [
          t("outage"),
          `${moment(since, true)} – ${moment(until, true)}`,
        ]),
        [t("deadline"), moment(turn.deadline, true)],
        [t("ended"), moment(turn.ended, true)],
      ]),
      // Time that was called early has a deadline which is still to come.
      Date.parse(turn.deadline) <= now() &&
        mark(
          !turn.down_at_deadline,
          t(turn.down_at_deadline ? "down" : "up", { seconds: Math.round(turn.seconds_down) }),
        ),
    ]),
  signature: (found, { name }) => signaturesEvidence(found, name),
  conduct: (found, { view, name }) => conductEvidence(found, view, name),
  record: ({ verdict: { sound, fault, events, checked, unchecked, notes } }, { view }) => [
    mark(sound, t(sound ? "sound" : "faulty", { events })),
    fault && h("p.fault", { lang: "en" }, fault.detail),
    facts(
      each(
        [
          ["checked", checked],
          ["unchecked", unchecked],
          ["notes", notes],
        ].filter(([, remarks]) => remarks.length),
        ([name, remarks]) => [t(name), each(remarks, ({ detail }) => h("p", { lang: "en" }, detail))],
      ),
    ),
    recordButton(view.id),
  ],
};

/** @type {(turn: Api["Timeline"], view: Parties) => [string, Child][]} None for a turn with no bank. */
function bankFacts({ bank, gifts, bank_used }, { seats }) {
  if (!bank && gifts.length === 0) return [];
  const giver = (/** @type {Api["TurnGift"]} */ { by, role }) =>
    role === "opponent" ? nameOf(seats.find(({ player }) => player?.id === by)?.player ?? null) : t(role);
  return [
    [t("bank"), lengthInWords(bank)],
    ...each(gifts, (gift) => [
      t("given", { name: giver(gift) }),
      `${lengthInWords(gift.seconds)} · ${moment(gift.at, true)}`,
    ]),
    [t("bankUsed"), lengthInWords(bank_used)],
  ];
}

/** @type {(found: Json, view: Parties, kinds: TileKind[]) => Child} */
export function evidence(found, view, kinds) {
  const name = (/** @type {number} */ seat) => nameOf(view.seats[seat].player);
  return [
    stampsEvidence(found.stamps ?? [], name, found.turns),
    LAYOUTS[found.kind]?.(found, { view, kinds, name }),
  ];
}
