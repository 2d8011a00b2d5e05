/** What a game is played under: its rules, its clock, whether it is rated, and its tournament. */
import { dictionaryTitle, rulesetTitle, rulesPath } from "../core/catalogue.js";
import { h, redraw } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { clockInWords, moment } from "../core/time.js";
import { shareGameLink } from "../sharing/dialog.js";
import { givingLink, mayGive } from "./giving.js";

const t = phrases("game/terms");

/** @type {(game: import("./live.js").LiveGame, gifts: import("./gifts.js").Gifts, counting: import("./counting.js").Counting) => HTMLElement} */
export function terms(game, gifts, counting) {
  const line = h("p.terms");
  const hasBegun = () => ["playing", "ended"].includes(game.view.status);

  function parts() {
    const { view, rules } = game;
    const { ruleset, tournament } = view;
    const { title, limit } = counting;
    const round = tournament?.round ?? 0;
    return [
      h("a", { href: rulesPath(rules) }, rulesetTitle(ruleset)),
      dictionaryTitle(view.dictionary.name),
      view.options.across === "right-to-left" && t("reversed"),
      clockInWords(view),
      mayGive(game, gifts) && givingLink(game, gifts),
      game.endedUnrated ? t("unrated") : t(view.rated ? "rated" : "casual"),
      tournament &&
        h(
          "a",
          { href: `/tournaments/${tournament.stream}` },
          title ? t("named", { title, round }) : t("round", { round }),
        ),
      limit && t("limit", { when: moment(limit) }),
      hasBegun() && shareGameLink(game),
    ].filter(Boolean);
  }

  const paint = () =>
    redraw(line, [mayGive(game, gifts), game.endedUnrated, counting.title, counting.limit, hasBegun()], () =>
      parts().map((part, at) => [at > 0 && " · ", h("span", part)]),
    );
  for (const source of [game, gifts, counting]) source.addEventListener("change", paint);
  paint();
  return line;
}
