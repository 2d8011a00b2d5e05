/** What a game is played under: its rules, its clock, whether it is rated, and its tournament. */
import { dictionaryTitle, rulesetTitle, rulesPath } from "../core/catalogue.js";
import { h, redraw } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { clockInWords } from "../core/time.js";
import { givingLink, mayGive } from "./giving.js";

const t = phrases("game/terms");

/** @type {(game: import("./live.js").LiveGame, gifts: import("./gifts.js").Gifts) => HTMLElement} */
export function terms(game, gifts) {
  const line = h("p.terms");

  function parts() {
    const { view, rules } = game;
    const { ruleset, tournament } = view;
    return [
      h("a", { href: rulesPath(rules) }, rulesetTitle(ruleset)),
      dictionaryTitle(view.dictionary.name),
      view.options.across === "right-to-left" && t("reversed"),
      clockInWords(view),
      mayGive(game, gifts) && givingLink(game, gifts),
      game.endedUnrated ? t("unrated") : t(view.rated ? "rated" : "casual"),
      tournament &&
        h("a", { href: `/tournaments/${tournament.stream}` }, t("round", { round: tournament.round })),
    ].filter(Boolean);
  }

  const paint = () =>
    redraw(line, [mayGive(game, gifts), game.endedUnrated], () =>
      parts().map((part, at) => [at > 0 && " · ", h("span", part)]),
    );
  for (const source of [game, gifts]) source.addEventListener("change", paint);
  paint();
  return line;
}
