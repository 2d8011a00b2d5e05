/** The arbiter's form. */
import { h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { nameOf } from "../core/players.js";
import { field, form, select } from "../frame/form.js";
import { outcomeTitle } from "./wording.js";

const t = phrases("disputes/ruling");

const OUTCOMES = /** @type {const} */ (["stands", "changed", "void"]);

/** @type {(view: Parties, send: (ruling: object) => Promise<unknown>) => HTMLElement} */
export function rulingForm({ seats, result }, send) {
  const outcome = select(
    "outcome",
    OUTCOMES.map((name) => [name, outcomeTitle(name)]),
  );
  const places = seats.map(({ player }, seat) =>
    field(
      nameOf(player),
      select(
        `rank${seat}`,
        seats.map((_, at) => [at + 1, `${at + 1}`]),
        result?.ranks[seat],
      ),
    ),
  );
  const ranks = h("fieldset.field", { hidden: true }, h("legend", t("ranks")), h("div.pairs", places));
  outcome.addEventListener("change", () => ranks.toggleAttribute("hidden", outcome.value !== "changed"));
  const reason = h("textarea", { name: "reason", required: true, maxlength: 2000, rows: 3 });
  return form(
    [field(t("outcome"), outcome), ranks, field(t("reason"), reason, t("public"))],
    t("rule"),
    (values) =>
      send({
        outcome: values.outcome,
        reason: values.reason,
        ranks: ranks.hidden ? undefined : seats.map((_, seat) => Number(values[`rank${seat}`])),
      }),
  );
}
