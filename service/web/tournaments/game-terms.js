/** The fields for what each game is played with, which a tournament's form and a league's both have. */
import { dictionaryTitle, optionTitle, rulesetTitle } from "../core/catalogue.js";
import { h, redraw } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { checkbox } from "../frame/fields.js";
import { choice, field, select } from "../frame/form.js";
import { clockFields, clockFrom } from "../game/clock-fields.js";

const t = phrases("tournaments/game-terms");

const FORFEIT_SPREAD = 50;

/**
 * `game`, `clock` and `stakes` go into one form. `read` makes that form's values into fields of a request,
 * and `pace` is the control of the time for a move.
 */
export function gameTerms(/** @type {Ruleset[]} */ rulesets) {
  const named = (/** @type {string} */ name) => rulesets.find((each) => each.name === name) ?? rulesets[0];
  const details = h("div.pairs");
  const detail = (/** @type {string} */ name) => redraw(details, name, () => rulesetFields(named(name)));
  const games = choice(
    t("game"),
    "ruleset",
    rulesets.map(({ name }) => [name, rulesetTitle(name)]),
  );
  games.addEventListener("change", (/** @type {Json} */ event) => detail(event.target.value));
  detail(rulesets[0].name);

  const clock = clockFields();
  const spread = { name: "forfeit_spread", type: "number", required: true, min: 0, max: 1000 };
  return {
    pace: /** @type {HTMLSelectElement} */ (clock.querySelector("[name=move_seconds]")),
    game: [games, details],
    clock,
    stakes: [
      h(
        "div",
        checkbox(t("rated"), "rated", true),
        h("div.if-rated", checkbox(t("spareUnplayed"), "spare_unplayed", true)),
      ),
      field(t("spread"), h("input", { ...spread, value: FORFEIT_SPREAD }), t("spreadHint")),
    ],
    read: (/** @type {Record<string, string>} */ values) => termsFrom(values, named(values.ruleset)),
  };
}

function rulesetFields(/** @type {Ruleset} */ { dictionary, dictionaries, options }) {
  const lists = select(
    "dictionary",
    dictionaries.map((name) => [name, dictionaryTitle(name)]),
    dictionary,
  );
  return [
    field(t("dictionary"), lists),
    Object.entries(options).map(([name, values]) =>
      field(
        optionTitle(name),
        select(
          `option ${name}`,
          values.map((value) => [value, optionTitle(value)]),
        ),
      ),
    ),
  ];
}

const termsFrom = (/** @type {Record<string, string>} */ values, /** @type {Ruleset} */ rules) => ({
  ruleset: rules.name,
  dictionary: values.dictionary,
  options: Object.fromEntries(Object.keys(rules.options).map((name) => [name, values[`option ${name}`]])),
  ...clockFrom(values),
  rated: Boolean(values.rated),
  rate_unplayed: !values.spare_unplayed,
  forfeit_spread: Number(values.forfeit_spread),
});
