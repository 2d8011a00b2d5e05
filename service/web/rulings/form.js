/** The form for one ruling on several games: it confirms the effect first, and then says what happened. */
import { Problem } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { Draft } from "../core/drafts.js";
import { countDuties } from "../core/duties.js";
import { phrases } from "../core/language.js";
import { nameOf } from "../core/players.js";
import { explain } from "../core/refusals.js";
import { moment } from "../core/time.js";
import { resultInWords } from "../disputes/results.js";
import { textField } from "../disputes/sending.js";
import { ask, yesOrNo } from "../frame/dialog.js";
import { form } from "../frame/form.js";
import { isAlreadySo, ranksAfter } from "./games.js";
import { ruleTogether } from "./sending.js";

/** @typedef {import("./games.js").Effect} Effect */
/** @typedef {import("./picker.js").GamePicker} GamePicker */

const t = phrases("rulings/form");

const EFFECTS = /** @type {const} */ (["void", "forfeit", "restore"]);

/** @type {(player: Person, picker: GamePicker) => Child} */
export function jointRulingForm(player, picker) {
  const [draft, name] = [new Draft(`/rulings/${player.id}`), nameOf(player)];
  const report = h("div.stack.outcome", { tabindex: -1 });

  function say(/** @type {Child} */ news) {
    fill(report, news);
    report.focus();
  }

  async function rule(/** @type {Record<string, string>} */ values) {
    const [{ chosen }, effect] = [picker, /** @type {Effect} */ (values.effect)];
    const changing = chosen.filter((game) => !isAlreadySo(game, player, effect));
    if (changing.length === 0) return say(h("p", t(chosen.length ? "nothing" : "choose")));
    fill(report);
    if (!(await confirmedEffect(player, effect, changing, picker))) return;
    const outcome = await ruleTogether(player, chosen, effect, values.reason);
    countDuties();
    if (!outcome) return say(h("p", t("unknown")));
    picker.showAfresh(outcome.games, outcome.left);
    if (outcome.left.length === 0) draft.drop();
    say(outcomeInWords(name, effect, outcome, picker));
  }

  const radios = EFFECTS.map((effect) =>
    h(
      "label",
      h("input", { type: "radio", name: "effect", value: effect, required: true }),
      h("span", h("b", t(effect, { name })), " ", h("small", t(`${effect}.means`))),
    ),
  );
  const fields = [
    h("fieldset.field.effects", h("legend", t("effect")), radios),
    textField(draft, "reason", t("reason"), t("public")),
  ];
  return [picker.element, form(fields, t("rule"), rule), report];
}

/** @type {(player: Person, effect: Effect, changing: import("./games.js").FinishedGame[], picker: GamePicker) => Promise<boolean>} */
async function confirmedEffect(player, effect, changing, picker) {
  const [name, count] = [nameOf(player), changing.length];
  const others = picker.chosen.length - count;
  const disputed = changing.filter(({ isDisputed }) => isDisputed).length;
  const overruled = changing.filter(({ result }) => result?.ruling);
  const inTournaments = changing.filter(({ tournament }) => tournament).length;
  const winners = await newWinners(player, effect, overruled, picker);
  return ask(t("confirm"), (answer) => [
    h(
      "div.effect",
      h("h3", t(`${effect}.will`, { name, count })),
      overruled.length > 0 && [h("p", t("overrules", { count: overruled.length })), winners],
      disputed > 0 && h("p", t("disputed", { name, count: disputed })),
      inTournaments > 0 && h("p", t("standings", { count: inTournaments })),
      others > 0 && h("p", t("stay", { count: others })),
    ),
    h("p", t("final")),
    yesOrNo(t("yes", { count }), answer),
  ]);
}

/**
 * An earlier ruling may have taken the win from someone who would now have it back.
 * @type {(player: Person, effect: Effect, games: ListedGame[], picker: GamePicker) => Promise<Child>}
 */
async function newWinners(player, effect, games, picker) {
  if (effect === "void") return null;
  const items = [];
  for (const game of games) {
    const result = resultInWords(game, await ranksAfter(game, player, effect), "given");
    items.push(h("li", h("b", result), " · ", gameLink(game, picker)));
  }
  return h("ul", items);
}

/** @type {(game: ListedGame, picker: GamePicker) => HTMLElement} */
const gameLink = (game, picker) =>
  h(
    "a",
    { href: `/games/${game.id}`, target: "_blank" },
    `${picker.against(game)} · ${moment(game.ended_at ?? "")}`,
  );

/** @type {(name: string, effect: Effect, outcome: import("./sending.js").Outcome, picker: GamePicker) => Child} */
function outcomeInWords(name, effect, { ruled, already, left, changed, failure }, picker) {
  const isUnanswered = failure instanceof Problem && failure.isPassing;
  const isStale = failure instanceof Problem && failure.facts.cause === "stale_ruling";
  const links = changed.map((game) => h("li", gameLink(game, picker)));
  return [
    ruled.length > 0 && h("p", h("b", t(`${effect}.done`, { name, count: ruled.length }))),
    already.length > 0 && h("p", t("already", { count: already.length })),
    left.length > 0 && [
      h("p", h("b", t("left", { count: left.length }))),
      changed.length > 0 && [h("p", t("changed", { count: changed.length })), h("ul", links)],
      Boolean(failure) && !isStale && h("p", isUnanswered ? t("unanswered") : explain(failure)),
    ],
  ];
}
