/** The dialog that sets up a game. */
import { catalogue, dictionaryTitle, optionTitle, rulesetTitle } from "../core/catalogue.js";
import { h, redraw } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { recall, remember } from "../core/storage.js";
import { ask } from "../frame/dialog.js";
import { choice, field, form, select, valuesOf } from "../frame/form.js";
import { clockFields, clockFrom } from "../game/clock-fields.js";
import { startGame } from "./seating.js";

const t = phrases("lobby/new-game");

const FIRST_CHOICES = { against: "bot", level: "2", seats: "2" };

/** @typedef {Record<string, string>} Values */

/** @type {(least: number, most: number) => [number, string][]} */
const numbers = (least, most) =>
  Array.from({ length: most - least + 1 }, (_, at) => [least + at, `${least + at}`]);

/** Opens with the choices made last time, but for those given. */
export async function newGame(/** @type {Values} */ given = {}) {
  const { rulesets } = await catalogue();
  const rulesIn = (/** @type {Values} */ values) =>
    rulesets.find(({ name }) => name === values.ruleset) ?? rulesets[0];
  /** @type {Values} */
  const chosen = { ...FIRST_CHOICES, ...recall("new-game"), ...given };

  return ask(t("title"), (close) => {
    const [company, details] = [h("div.stack"), h("div.pairs")];
    const fields = [
      choice(
        t("game"),
        "ruleset",
        rulesets.map(({ name }) => [name, rulesetTitle(name)]),
        chosen.ruleset,
      ),
      choice(
        t("against"),
        "against",
        [
          ["bot", t("bot")],
          ["friend", t("friend")],
          ["anyone", t("anyone")],
        ],
        chosen.against,
      ),
      company,
      clockFields(chosen),
      details,
    ];
    const element = form(fields, t("start"), async (values) => {
      remember(
        "new-game",
        Object.fromEntries(Object.entries(chosen).filter(([name]) => !name.startsWith("guest"))),
      );
      await startGame(termsFrom(values, rulesIn(values)));
      close(null);
    });

    function paint() {
      const rules = rulesIn(Object.assign(chosen, valuesOf(element)));
      const seats = Math.min(Number(chosen.seats), rules.most_seats);
      redraw(company, [chosen.against, seats], () => companyFields(chosen, seats));
      redraw(details, [rules.name, chosen.against], () => detailFields(chosen, rules));
    }
    element.addEventListener("change", paint);
    paint();
    return element;
  });
}

/** @type {(chosen: Values, seats: number) => Child} */
function companyFields(chosen, seats) {
  if (chosen.against === "bot") return choice(t("level"), "level", numbers(1, 5), chosen.level);
  if (chosen.against === "anyone") return null;
  return numbers(1, seats - 1).map(([number]) => {
    const name = `guest${number}`;
    const input = h("input", { name, value: chosen[name], maxlength: 40, autocomplete: "off" });
    const hint = number === seats - 1 ? t("guestHint") : undefined;
    return field(seats === 2 ? t("guest") : t("guestNumber", { number }), input, hint);
  });
}

/** @type {(chosen: Values, rules: Ruleset) => Child} */
function detailFields(chosen, rules) {
  /** @type {(label: string, name: string, options: [string | number, string][], usual?: string) => HTMLElement} */
  const list = (label, name, options, usual) => field(label, select(name, options, chosen[name] ?? usual));
  const dictionaries = rules.dictionaries;
  return [
    rules.most_seats > rules.least_seats &&
      list(t("seats"), "seats", numbers(rules.least_seats, rules.most_seats)),
    dictionaries.length > 1 &&
      list(
        t("dictionary"),
        `dictionary ${rules.name}`,
        dictionaries.map((name) => [name, dictionaryTitle(name)]),
        rules.dictionary,
      ),
    Object.entries(rules.options).map(([name, values]) =>
      list(
        optionTitle(name),
        `option ${name}`,
        values.map((value) => [value, optionTitle(value)]),
      ),
    ),
    chosen.against !== "bot" &&
      list(t("stakes"), "stakes", [
        ["rated", t("rated")],
        ["casual", t("casual")],
      ]),
  ];
}

/** @type {(values: Values, rules: Ruleset) => NewGame} */
function termsFrom(values, rules) {
  const seats = Number(values.seats ?? rules.least_seats);
  const invited = numbers(1, seats - 1).flatMap(([number]) => values[`guest${number}`]?.trim() || []);
  return {
    ruleset: rules.name,
    seats,
    dictionary: values[`dictionary ${rules.name}`],
    ...clockFrom(values),
    rated: values.stakes === "rated",
    invited,
    by_link: values.against === "friend" && invited.length < seats - 1,
    bots: values.against === "bot" ? Array(seats - 1).fill(Number(values.level)) : [],
    options: Object.fromEntries(Object.keys(rules.options).map((name) => [name, values[`option ${name}`]])),
  };
}
