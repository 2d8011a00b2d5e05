/** The names of a dispute's kinds and states, and its row in a list. */
import { h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { nameOf } from "../core/players.js";
import { moment } from "../core/time.js";
import { rulingInWords } from "./results.js";

export const KINDS = /** @type {const} */ ([
  "score",
  "word",
  "draw",
  "timeout",
  "signature",
  "record",
  "conduct",
]);

export const kindTitle = phrases("disputes/kinds");

const t = phrases("disputes/wording");

const statusTitle = phrases("disputes/statuses");

const missing = phrases("disputes/missing");

/** What stands in place of a statement or a reason that the server does not show. */
export function whyMissing(/** @type {FreeText} */ { altered, removed }) {
  if (removed) return missing("removed");
  return missing(altered ? "altered" : "erased");
}

export const statusBadge = (/** @type {Dispute["status"]} */ status) => h("span.badge", statusTitle(status));

export const disputeTitle = (/** @type {Dispute} */ { kind }) =>
  t("title", { kind: kindTitle.or(kind, kind).toLowerCase() });

export function openingInWords(/** @type {Dispute} */ { player, opened, opened_by: opener }) {
  const facts = { name: nameOf(player), when: moment(opened) };
  return opener ? t("case", { ...facts, arbiter: nameOf(opener) }) : t("opened", facts);
}

export const disputeLink = (/** @type {Dispute} */ dispute) =>
  h("a", { href: `/disputes/${dispute.game}/${dispute.id}` }, disputeTitle(dispute));

/** @type {(game: string, dispute: Pick<Dispute, "id" | "kind" | "status">, lines: string[]) => HTMLElement} */
export const disputeRow = (game, { id, kind, status }, lines) =>
  h(
    "li",
    h(
      "div.about",
      h("a.cover", { href: `/disputes/${game}/${id}` }, kindTitle.or(kind, kind)),
      lines.map((line) => h("small", line)),
    ),
    statusBadge(status),
  );

/** Some of one game's disputes, each with its rulings. */
export function disputeList(/** @type {Dispute[]} */ disputes) {
  const rows = disputes.map((dispute) => {
    const rulings = dispute.rulings.map((ruling) =>
      t("ruling", { name: nameOf(ruling.arbiter), effect: rulingInWords(dispute.standing, ruling) }),
    );
    return disputeRow(dispute.game, dispute, [openingInWords(dispute), ...rulings]);
  });
  return h("ul.list.card", rows);
}
