/** The form that founds a league. */
import { insist } from "../core/api.js";
import { catalogue } from "../core/catalogue.js";
import { h, redraw } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { explain } from "../core/refusals.js";
import { go } from "../core/router.js";
import { account } from "../core/session.js";
import { duration } from "../core/time.js";
import { creationForm } from "../frame/creation-form.js";
import { checkbox } from "../frame/fields.js";
import { fold } from "../frame/fold.js";
import { choice, field, select, valuesOf } from "../frame/form.js";
import { toast } from "../frame/notices.js";
import { signInFirst } from "../frame/sign-in.js";
import { keepReceipt } from "../proof/kept.js";
import { DAY, durationSelect } from "../tournaments/durations.js";
import {
  coOrganisersField,
  descriptionField,
  instantFrom,
  namesIn,
  timeField,
} from "../tournaments/fields.js";
import { gameTerms } from "../tournaments/game-terms.js";
import { cyclesTitle } from "../tournaments/wording.js";
import { signUp } from "./commands.js";
import { proposedStart } from "./dates.js";
import { outlook } from "./outlook.js";
import { isMe, pathOf } from "./scene.js";

const t = phrases("leagues/create");
const term = phrases("leagues/about");

const SEASONS = [
  3 * 3600,
  ...[1, 7, 14, 21, 28, 42, 56, 70, 84, 112, 168, 252, 350].map((days) => days * DAY),
];
const BREAKS = [1, 3, 7, 14, 21, 28, 56].map((days) => days * DAY);
const LARGEST_DIVISION = 32;

/** @typedef {ReturnType<typeof termsFrom> & ReturnType<ReturnType<typeof gameTerms>["read"]>} Terms */

/** @returns {Promise<Page>} */
export async function founding() {
  if (!account) return signInFirst(t("title"));
  const { player } = account;
  const games = gameTerms((await catalogue()).rulesets);
  const read = (/** @type {Record<string, string>} */ values) => ({
    ...games.read(values),
    ...termsFrom(values),
  });
  const [size, promoted] = [count("division_size", 2, 12), count("promoted", 0, 2)];
  const summary = h("div.stack.outlook", { "aria-live": "polite" });
  const fields = [
    field(t("name"), h("input", { name: "name", required: true, maxlength: 100, autocomplete: "off" })),
    games.game,
    games.clock,
    timeField("starts", t("starts"), "", { value: proposedStart(), required: true }),
    h(
      "div.pairs",
      field(term("season"), durationSelect("season_seconds", SEASONS, 56 * DAY)),
      field(term("break"), breakSelect()),
      field(term("size"), size),
      field(term("promoted"), promoted),
    ),
    choice(
      t("cycles"),
      "cycles",
      [1, 2].map((cycles) => [cycles, cyclesTitle(cycles)]),
    ),
    choice(term("who"), "who", [
      ["anyone", term("anyone")],
      ["guests", term("guests")],
    ]),
    checkbox(t("plays"), "plays", true),
    h(
      "div",
      fold(t("fairness"), t("fairnessGist"), games.stakes),
      fold(t("extras"), t("extrasGist"), descriptionField(""), coOrganisersField()),
    ),
    summary,
  ];
  const element = creationForm(
    "new-league",
    fields,
    t("create"),
    (values, headers) => found(read(values), headers, values.plays ? player : null),
    () => [t("madeBefore"), " ", h("a", { href: "/leagues" }, t("yours"))],
  );

  function paint() {
    const terms = read(valuesOf(element));
    size.max = `${LARGEST_DIVISION / terms.cycles}`;
    promoted.max = `${Math.floor(terms.division_size / 2)}`;
    const isWhole = terms.starts && size.validity.valid && promoted.validity.valid;
    const { name, description, co_organisers, ...told } = terms;
    redraw(summary, [told, isWhole], () => isWhole && outlook(terms));
  }
  element.addEventListener("input", paint);
  element.addEventListener("change", paint);
  paint();
  return {
    title: t("title"),
    content: h("div.page.slim", h("h1", t("title")), h("div.card.padded", element)),
  };
}

/** @type {(name: string, min: number, value: number) => HTMLInputElement} */
const count = (name, min, value) => h("input", { name, type: "number", required: true, min, value });

function breakSelect() {
  /** @type {[number, string][]} */
  const lengths = BREAKS.map((seconds) => [seconds, duration(seconds)]);
  return select("break_seconds", [[0, term("noBreak")], ...lengths], 14 * DAY);
}

const termsFrom = (/** @type {Record<string, string>} */ values) => ({
  name: values.name,
  starts: Number.isNaN(Date.parse(values.starts)) ? null : instantFrom(values.starts),
  season_seconds: Number(values.season_seconds),
  break_seconds: Number(values.break_seconds),
  division_size: Number(values.division_size),
  promoted: Number(values.promoted),
  cycles: Number(values.cycles),
  invitation_only: values.who === "guests",
  description: values.description,
  co_organisers: namesIn(values.co_organisers),
});

/** @type {(terms: Terms, headers: Record<string, string>, member: Person | null) => Promise<void>} */
async function found(terms, headers, member) {
  const league = await insist("/leagues", terms, { headers });
  keepReceipt(league.id, league.receipt);
  // The league exists by now, so a failure must not invite a second try at the form.
  if (member && !league.sign_ups.some(isMe))
    await signUp(league, member).catch((error) => toast(explain(error)));
  await go(pathOf(league));
}
