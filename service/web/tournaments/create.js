/** The form that sets up a tournament. */
import { insist } from "../core/api.js";
import { catalogue, dictionaryTitle, optionTitle, rulesetTitle } from "../core/catalogue.js";
import { h, redraw } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { explain } from "../core/refusals.js";
import { go } from "../core/router.js";
import { account } from "../core/session.js";
import { duration } from "../core/time.js";
import { checkbox } from "../frame/fields.js";
import { choice, field, form, select, valuesOf } from "../frame/form.js";
import { toast } from "../frame/notices.js";
import { signInFirst } from "../frame/sign-in.js";
import { randomHex } from "../proof/bytes.js";
import { keepReceipt } from "../proof/kept.js";
import { FORMAT, partyAt, requireFormat } from "../signing/actions.js";
import { enter } from "./entry.js";
import { guestsField, startField, startTime, withGuests } from "./fields.js";
import { systemTitle } from "./wording.js";

const t = phrases("tournaments/create");

const MOVE_SECONDS = [60, 180, 600, 3600, 43_200, 86_400, 172_800, 259_200, 604_800];
const MOST_SWISS_ROUNDS = 30;

/** @returns {Promise<Page>} */
export async function creation() {
  if (!account) return signInFirst(t("title"));
  const { player } = account;
  const { rulesets } = await catalogue();
  const rulesIn = (/** @type {Record<string, string>} */ values) =>
    rulesets.find(({ name }) => name === values.ruleset) ?? rulesets[0];
  const [about, rounds, details] = [h("small"), h("div"), h("div.pairs")];
  const pace = select(
    "move_seconds",
    MOVE_SECONDS.map((seconds) => [seconds, duration(seconds)]),
    172_800,
  );
  const fields = [
    field(t("name"), h("input", { name: "name", required: true, maxlength: 100, autocomplete: "off" })),
    choice(
      t("game"),
      "ruleset",
      rulesets.map(({ name }) => [name, rulesetTitle(name)]),
    ),
    details,
    h(
      "div.field",
      choice(t("system"), "system", [
        ["round-robin", systemTitle("round-robin")],
        ["swiss", systemTitle("swiss")],
      ]),
      about,
    ),
    h("div.pairs", rounds, field(t("time"), pace)),
    choice(t("who"), "who", [
      ["anyone", t("anyone")],
      ["guests", t("guests")],
    ]),
    guestsField(false),
    startField(null),
    checkbox(t("plays"), "plays", true),
  ];
  const element = form(fields, t("create"), async (values) => {
    const headers = { "Idempotency-Key": randomHex(16) };
    const terms = termsFrom(values, rulesIn(values));
    const created = await withGuests(values.guests, (invited) =>
      insist("/tournaments", { ...terms, invited, format: FORMAT }, { headers }),
    );
    keepReceipt(created.id, created.receipt);
    try {
      requireFormat(await partyAt(`/tournaments/${created.id}`, player.id));
      if (values.plays) await enter(created, player);
    } catch (error) {
      // The tournament exists by now, so a failure must not invite a second try at the form.
      toast(explain(error));
    }
    await go(`/tournaments/${created.id}`);
  });

  function paint() {
    const values = valuesOf(element);
    const isSwiss = values.system === "swiss";
    about.textContent = t(isSwiss ? "swiss" : "round-robin");
    redraw(rounds, isSwiss, () => roundsField(isSwiss));
    redraw(details, values.ruleset, () => gameFields(rulesIn(values)));
  }
  element.addEventListener("change", paint);
  paint();
  return {
    title: t("title"),
    content: h("div.page.slim", h("h1", t("title")), h("div.card.padded", element)),
  };
}

function roundsField(/** @type {boolean} */ isSwiss) {
  if (!isSwiss)
    return field(
      t("rounds"),
      select("together", [
        ["", t("inTurn")],
        ["yes", t("together")],
      ]),
    );
  /** @type {[number, string][]} */
  const counts = Array.from({ length: MOST_SWISS_ROUNDS }, (_, at) => [at + 1, `${at + 1}`]);
  return field(t("rounds"), select("rounds", [["", t("enough")], ...counts]));
}

function gameFields(/** @type {Ruleset} */ { dictionary, dictionaries, options }) {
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

/** @type {(values: Record<string, string>, rules: Ruleset) => object} */
const termsFrom = (values, rules) => ({
  name: values.name,
  ruleset: rules.name,
  dictionary: values.dictionary,
  options: Object.fromEntries(Object.keys(rules.options).map((name) => [name, values[`option ${name}`]])),
  system: values.system,
  rounds: Number(values.rounds) || null,
  together: Boolean(values.together),
  move_seconds: Number(values.move_seconds),
  invitation_only: values.who === "guests",
  starts: startTime(values.starts),
});
