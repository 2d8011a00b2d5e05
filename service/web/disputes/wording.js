/** The names of a dispute's kinds, states and outcomes. */
import { h } from "../core/dom.js";
import { phrases } from "../core/language.js";

export const KINDS = /** @type {const} */ (["score", "word", "draw", "timeout", "record", "conduct"]);

export const kindTitle = phrases({
  score: ["A score", "Poentoj"],
  word: ["A word", "Vorto"],
  draw: ["The tiles drawn", "La tiritaj pecoj"],
  timeout: ["The clock", "La horloĝo"],
  record: ["The record", "La protokolo"],
  conduct: ["A player's conduct", "Konduto de ludanto"],
});

export const outcomeTitle = phrases({
  stands: ["The result stands", "La rezulto restas"],
  changed: ["The result is changed", "La rezulto ŝanĝiĝas"],
  void: ["The game is void", "La ludo senvalidiĝas"],
});

const statusTitle = phrases({
  open: ["Awaits a ruling", "Atendas decidon"],
  ruled: ["Ruled on", "Decidita"],
  appealed: ["Appealed", "Apelaciita"],
});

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
