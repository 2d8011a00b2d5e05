/** Says what a new league's terms will lead to, and which of them suit each other badly. */
import { h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { duration, moment } from "../core/time.js";
import { DAY, roundFor } from "../tournaments/durations.js";
import { after } from "./dates.js";

const t = phrases("leagues/outlook");

const DISPUTABLE_SECONDS = 14 * DAY;

export function outlook(/** @type {import("./create.js").Terms} */ terms) {
  const { division_size: size, promoted, cycles, move_seconds, bank_seconds, season_seconds } = terms;
  const starts = `${terms.starts}`;
  const ends = after(starts, season_seconds);
  const games = (size - 1) * cycles;
  const plan = [
    t("dates", {
      starts: moment(starts),
      ends: moment(ends),
      next: moment(after(ends, terms.break_seconds)),
    }),
    t("games", { size, games }),
    promoted ? t("exchange", { count: promoted }) : t("noExchange"),
    t("lasting"),
  ];
  const needed = roundFor(move_seconds);
  const warnings = [
    season_seconds < needed && t("short", { move: duration(move_seconds), needed: duration(needed) }),
    move_seconds + bank_seconds < DAY && t("quick", { games }),
    terms.break_seconds < DISPUTABLE_SECONDS && t("disputes", { time: duration(DISPUTABLE_SECONDS) }),
  ];
  return [
    h("h2", t("title")),
    h(
      "ul",
      plan.map((sentence) => h("li", sentence)),
    ),
    warnings.map((warning) => warning && h("p.notice", warning)),
  ];
}
