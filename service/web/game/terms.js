/** What a game is played under: its rules, its pace, whether it is rated, and its tournament. */
import { dictionaryTitle, rulesetTitle, rulesPath } from "../core/catalogue.js";
import { h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { clockInWords } from "../core/time.js";

const t = phrases("game/terms");

export function terms(/** @type {import("./live.js").LiveGame} */ { view, rules }) {
  const { ruleset, tournament } = view;
  const parts = [
    h("a", { href: rulesPath(rules) }, rulesetTitle(ruleset)),
    dictionaryTitle(view.dictionary.name),
    view.options.across === "right-to-left" && t("reversed"),
    clockInWords(view),
    t(view.rated ? "rated" : "casual"),
    tournament &&
      h("a", { href: `/tournaments/${tournament.stream}` }, t("round", { round: tournament.round })),
  ];
  return h(
    "p.terms",
    parts.filter(Boolean).map((part, at) => [at > 0 && " · ", h("span", part)]),
  );
}
