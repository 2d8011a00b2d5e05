/** A game in a few lines, for someone who has just been invited to it. */
import { legend } from "../board/legend.js";
import { rulesPath } from "../core/catalogue.js";
import { h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { isWritten } from "./chapters.js";
import { outline } from "./outline.js";

const t = phrases("rules/primer");
const text = phrases("rules/text");

export function primer(/** @type {Ruleset} */ rules) {
  const { name, board } = rules;
  const { lead, turn } = outline(rules);
  const written = [text.or(`${name}Lead`, lead), text(board.shape === "squares" ? "lay" : "triwordzTurn")];
  return h(
    "div.stack",
    (isWritten(rules) ? written : [lead, turn]).map((words) => h("p", words)),
    legend(board, []),
    h("a", { href: rulesPath(rules) }, t("all")),
  );
}
