/** A game in a few lines, for someone who has just been invited to it. */
import { legend } from "../board/legend.js";
import { h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { text } from "./text.js";

const t = phrases("rules/primer");

export const primer = (/** @type {Ruleset} */ { name, board }) =>
  h(
    "div.stack",
    h("p", text.or(`${name}Lead`, "")),
    h("p", text(board.shape === "squares" ? "lay" : "triwordzTurn")),
    legend(board, []),
    h("a", { href: `/rules/${name}` }, t("all")),
  );
