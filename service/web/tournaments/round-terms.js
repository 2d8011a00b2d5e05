/** The fields that say how a new tournament's rounds are paired, and how long they may take. */
import { h, redraw } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { choice, field, select } from "../frame/form.js";
import { DAY, durationSelect, ROUND_SECONDS, roundFor } from "./durations.js";
import { instantFrom, timeField } from "./fields.js";
import { cyclesTitle, systemTitle } from "./wording.js";

const t = phrases("tournaments/round-terms");

const MOST_SWISS_ROUNDS = 30;
const CYCLES = [1, 2, 3, 4];

/** `pace` is the control of the time for a move. */
export function systemFields(/** @type {HTMLSelectElement} */ pace) {
  const [about, rounds] = [h("small"), h("div.field")];
  const systems = choice(t("system"), "system", [
    ["round-robin", systemTitle("round-robin")],
    ["swiss", systemTitle("swiss")],
  ]);
  const robin = robinRounds(pace);
  function paint(/** @type {"round-robin" | "swiss"} */ system) {
    about.textContent = t(system);
    redraw(rounds, system, system === "swiss" ? swissRounds : () => robin);
  }
  systems.addEventListener("change", (/** @type {Json} */ event) => paint(event.target.value));
  paint("round-robin");
  return [h("div.field", systems, about), rounds];
}

function robinRounds(/** @type {HTMLSelectElement} */ pace) {
  const cycles = select(
    "cycles",
    CYCLES.map((count) => [count, cyclesTitle(count)]),
  );
  const together = select("together", [
    ["", t("inTurn")],
    ["yes", t("together")],
  ]);
  const suit = () => {
    together.value = Number(pace.value) >= DAY ? "yes" : "";
  };
  pace.addEventListener("change", suit);
  together.addEventListener("change", () => pace.removeEventListener("change", suit));
  suit();
  const outlook = hintFor(cycles, (count) => t("robinCount", { few: 3 * count, many: 7 * count }));
  return [h("div.pairs", field(t("rounds"), together), field(t("cycles"), cycles)), outlook];
}

function swissRounds() {
  /** @type {[number, string][]} */
  const counts = Array.from({ length: MOST_SWISS_ROUNDS }, (_, at) => [at + 1, `${at + 1}`]);
  const rounds = select("rounds", [["", t("enough")], ...counts]);
  return [field(t("rounds"), rounds), hintFor(rounds, (count) => t(count ? "atMost" : "usual", { count }))];
}

/** @type {(control: HTMLSelectElement, say: (chosen: number) => string) => HTMLElement} */
function hintFor(control, say) {
  const hint = h("small", { "aria-live": "polite" }, say(Number(control.value)));
  control.addEventListener("change", () => hint.replaceChildren(say(Number(control.value))));
  return hint;
}

/** @type {(pace: HTMLSelectElement) => HTMLElement} `pace` is the control of the time for a move. */
export function limitFields(pace) {
  const kinds = choice(t("limit"), "limit", [
    ["round", t("eachRound")],
    ["end", t("endTime")],
    ["none", t("noLimit")],
  ]);
  const suited = () => roundFor(Number(pace.value));
  const length = durationSelect("round_seconds", ROUND_SECONDS, suited());
  pace.addEventListener("change", () => {
    length.value = `${suited()}`;
  });
  const controls = {
    round: field(t("roundTime"), length, t("roundRule")),
    end: timeField("ends", t("ends"), t("endRule"), { required: true }),
    none: h("small", t("unlimited")),
  };
  const shown = h("div", controls.round);
  kinds.addEventListener("change", (/** @type {{ target: Json }} */ { target }) =>
    shown.replaceChildren(controls[/** @type {keyof controls} */ (target.value)]),
  );
  return h("div.stack", kinds, shown);
}

export const roundTerms = (/** @type {Record<string, string>} */ values) => ({
  system: values.system,
  rounds: Number(values.rounds) || null,
  together: Boolean(values.together),
  cycles: Number(values.cycles) || 1,
  round_seconds: Number(values.round_seconds) || null,
  ends: instantFrom(values.ends),
});
