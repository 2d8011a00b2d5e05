/** The fields of a form that choose a game's clock: the time for each move, and the bank. */
import { h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { duration } from "../core/time.js";
import { field, select } from "../frame/form.js";

const t = phrases("game/clock-fields");

const [MINUTE, HOUR, DAY] = [60, 3600, 86_400];

/** Each time for a move, and the bank that suits it. */
const PACES = new Map([
  [10, 15 * MINUTE],
  [30, 10 * MINUTE],
  [MINUTE, 5 * MINUTE],
  [3 * MINUTE, 10 * MINUTE],
  [10 * MINUTE, 30 * MINUTE],
  [HOUR, 3 * HOUR],
  [12 * HOUR, DAY],
  [DAY, 3 * DAY],
  [2 * DAY, 3 * DAY],
  [7 * DAY, 7 * DAY],
  [14 * DAY, 14 * DAY],
]);
const BANKS = [...new Set(PACES.values())].sort((a, b) => a - b);

/** @type {(lengths: number[]) => [number, string][]} */
const optionsOf = (lengths) => lengths.map((seconds) => [seconds, duration(seconds)]);

/** @type {(chosen?: Record<string, string>) => HTMLElement} Choosing a time for a move also proposes its bank. */
export function clockFields(chosen = {}) {
  const move = select("move_seconds", optionsOf([...PACES.keys()]), chosen.move_seconds ?? 2 * DAY);
  const suited = () => `${PACES.get(Number(move.value))}`;
  const bank = select("bank_seconds", [[0, t("none")], ...optionsOf(BANKS)], chosen.bank_seconds ?? suited());
  move.addEventListener("change", () => {
    if (bank.value !== "0") bank.value = suited();
  });
  return h(
    "div.clock-fields",
    h("div.pairs", field(t("move"), move), field(t("bank"), bank)),
    h("small", t("hint")),
  );
}

export const clockFrom = (/** @type {Record<string, string>} */ values) => ({
  move_seconds: Number(values.move_seconds),
  bank_seconds: Number(values.bank_seconds),
});
