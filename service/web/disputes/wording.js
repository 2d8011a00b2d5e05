/** The names of a dispute's kinds, states and outcomes. */
import { h } from "../core/dom.js";
import { phrases } from "../core/language.js";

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

export const outcomeTitle = phrases("disputes/outcomes");

const statusTitle = phrases("disputes/statuses");

const missing = phrases("disputes/missing");

/** What stands in place of a statement or a reason that the server does not show. */
export const whyMissing = (/** @type {FreeText} */ { altered }) => missing(altered ? "altered" : "erased");

export const statusBadge = (/** @type {Dispute["status"]} */ status) => h("span.badge", statusTitle(status));

/** @type {(game: string, dispute: Pick<Dispute, "id" | "kind" | "status">, about: string) => HTMLElement} */
export const disputeRow = (game, { id, kind, status }, about) =>
  h(
    "li",
    h(
      "div.about",
      h("a.cover", { href: `/disputes/${game}/${id}` }, kindTitle.or(kind, kind)),
      h("small", about),
    ),
    statusBadge(status),
  );
