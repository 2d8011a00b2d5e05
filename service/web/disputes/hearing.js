/** What was said, asked and ruled in a dispute, in order. */
import { h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { nameOf } from "../core/players.js";
import { account } from "../core/session.js";
import { moment } from "../core/time.js";
import { reportButton } from "../reports/button.js";
import { isOverruled, placesInWords, rulingInWords } from "./results.js";
import { disputeLink, whyMissing } from "./wording.js";

/**
 * @typedef {object} Remark
 * @property {"statement" | "appeal" | "withdrawal" | "question" | "case" | "ruling"} role
 * @property {string} at
 * @property {number} seq Its place among the events. A question falls between two.
 * @property {Person} author
 * @property {FreeText | null} [text]
 * @property {ShownRuling} [ruling]
 */

const t = phrases("disputes/hearing");

/** @type {(dispute: Dispute) => Remark[]} */
export function remarksIn({ opened, opened_by: opener, reason, statements, questions, rulings }) {
  /** @type {Remark[][]} */
  const all = [
    opener ? [{ role: "case", seq: 0, at: opened, author: opener, text: reason }] : [],
    (statements ?? []).map((said) => ({ ...said, author: said.player, text: said.statement })),
    rulings.map((ruling) => ({
      ...ruling,
      role: "ruling",
      author: ruling.arbiter,
      text: ruling.reason,
      ruling,
    })),
    (questions ?? []).map(({ after, at, arbiter, question }) => ({
      role: "question",
      seq: after + 0.5,
      at,
      author: arbiter,
      text: question,
    })),
  ];
  return all.flat().sort(inOrder);
}

/** @type {(a: Remark, b: Remark) => number} */
const inOrder = (a, b) => a.seq - b.seq;

export const hearing = (/** @type {Dispute} */ dispute) =>
  h(
    "ol.hearing",
    remarksIn(dispute).map((remark) => drawn(dispute, remark)),
  );

/** @type {(file: import("./file.js").CaseFile, seq: number) => HTMLElement} In any dispute of the game. */
export function hearingSince({ all, id }, seq) {
  const remarks = all.flatMap((dispute) => remarksIn(dispute).map((remark) => ({ ...remark, dispute })));
  const items = remarks
    .filter((remark) => remark.seq >= seq + 1)
    .sort(inOrder)
    .map(({ dispute, ...remark }) =>
      drawn(dispute, remark, dispute.id !== id && h("p", disputeLink(dispute))),
    );
  return h("ol.hearing", items);
}

/** @type {(dispute: Dispute, remark: Remark, where?: Child) => HTMLElement} */
function drawn({ game, standing, rulings }, { role, seq, at, author, text, ruling }, where) {
  const isPast = Boolean(ruling && isOverruled(standing, ruling));
  const places = ruling && placesInWords(standing, ruling.ranks);
  const isRenewal = role === "appeal" && !rulings.some((each) => each.seq < seq);
  const mayReport = text?.text && author.id !== account?.player.id;
  return h(
    `li.${role === "case" ? "question" : role}`,
    { "data-overruled": isPast },
    h(
      "div.heading",
      h("p", h("b", t(isRenewal ? "renewal" : role, { name: nameOf(author) })), " ", h("small", moment(at))),
      mayReport && reportButton({ text: text.hash, game }),
    ),
    where,
    ruling && h("h3", rulingInWords(standing, ruling)),
    places && h("p.muted", places),
    text && (text.text === null ? h("p.muted", whyMissing(text)) : h("p.said", { dir: "auto" }, text.text)),
  );
}
