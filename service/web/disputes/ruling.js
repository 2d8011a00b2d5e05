/** The arbiter's form. Each choice names its effect on the result as it is now. */
import { post } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { Draft } from "../core/drafts.js";
import { phrases } from "../core/language.js";
import { nameOf } from "../core/players.js";
import { ask, yesOrNo } from "../frame/dialog.js";
import { field, form, select } from "../frame/form.js";
import { offeredResults, ranked, rulingFor } from "./effects.js";
import { hearingSince } from "./hearing.js";
import { isSame, nowInWords, placesInWords, resultInWords, resultNow } from "./results.js";
import { isMine, sendTo, textField } from "./sending.js";

/** @typedef {import("./file.js").CaseFile} CaseFile */
/** @typedef {import("./results.js").Ranks} Ranks */

const t = phrases("disputes/ruling");

const OTHER_PLACES = "places";

/** @type {(file: CaseFile) => HTMLElement} */
export function rulingForm(file) {
  const draft = new Draft(`${file.path}/ruling`);
  const [news, choices] = [h("div.stack", { role: "status" }), h("div.stack")];
  let seen = file.dispute.standing;
  let read = seen.seq;

  function offer() {
    fill(choices, choicesIn(file));
  }

  /** A choice was made about the game as it was, so it never outlasts a new event. */
  function follow() {
    if (file.dispute.standing.seq === seen.seq) return;
    seen = file.dispute.standing;
    fill(news, h("p.notice", t("meanwhile")), hearingSince(file, read), resultNow(seen));
    offer();
  }

  async function rule(/** @type {Record<string, string>} */ values) {
    const ranks = chosenRanks(seen, values);
    const ruling = { ...rulingFor(seen, ranks), reason: values.reason };
    read = seen.seq;
    if (!(await confirmedEffect(file, ranks))) return;
    const isStored = (/** @type {Dispute} */ { rulings }) =>
      rulings.some((each) => isMine(each.arbiter, each.reason, values.reason) && isSame(each.ranks, ranks));
    await sendTo(file, () => post(`${file.path}/ruling`, ruling), isStored);
    draft.drop();
  }

  file.addEventListener("change", follow);
  offer();
  return form([news, choices, textField(draft, "reason", t("reason"), t("public"))], t("rule"), rule);
}

/** @type {(file: CaseFile) => Child} */
function choicesIn(file) {
  const { standing } = file.dispute;
  const radios = offeredResults(standing).map((ranks) =>
    radio(JSON.stringify(ranks), effectInWords(standing, ranks), remarksOn(file, ranks)),
  );
  const places = standing.seats.length > 2 && placesField(standing);
  function onchange(/** @type {{ target: HTMLInputElement }} */ { target }) {
    if (places) places.hidden = target.value !== OTHER_PLACES;
  }
  const other = places && radio(OTHER_PLACES, t("other"), []);
  return [h("fieldset.field.effects", { onchange }, h("legend", t("effect")), radios, other), places];
}

/** @type {(value: string, label: string, remarks: string[]) => HTMLElement} */
const radio = (value, label, remarks) =>
  h(
    "label",
    h("input", { type: "radio", name: "effect", value, required: true }),
    h(
      "span",
      h("b", label),
      remarks.map((remark) => [" ", h("small", remark)]),
    ),
  );

function placesField(/** @type {CaseStanding} */ { seats, ranks, own_ranks: own }) {
  /** @type {import("../frame/form.js").Options} */
  const options = seats.map((_, at) => [at + 1, `${at + 1}`]);
  const fields = seats.map(({ player }, seat) =>
    field(nameOf(player), select(`rank${seat}`, options, ranks[seat] ?? own[seat])),
  );
  return h("fieldset.field.places", { hidden: true }, h("legend", t("ranks")), h("div.pairs", fields));
}

/** @type {(standing: CaseStanding, values: Record<string, string>) => Ranks} */
const chosenRanks = ({ seats }, values) =>
  values.effect === OTHER_PLACES
    ? ranked(seats.map((_, seat) => Number(values[`rank${seat}`])))
    : JSON.parse(values.effect);

/** @type {(standing: CaseStanding, ranks: Ranks) => string} */
const effectInWords = (standing, ranks) =>
  resultInWords(standing, ranks, isSame(ranks, standing.ranks) ? "kept" : "given");

/** @type {(file: CaseFile, ranks: Ranks) => string[]} */
function remarksOn({ dispute: { standing }, all }, ranks) {
  const latest = all.flatMap(({ rulings }) => rulings).find(({ counts }) => counts);
  const remarks = isSame(ranks, standing.ranks)
    ? [t("unchanged")]
    : [
        latest && t("overrules", { name: nameOf(latest.arbiter) }),
        isSame(ranks, standing.own_ranks) && t("own"),
      ];
  return [placesInWords(standing, ranks), ...remarks].filter((remark) => typeof remark === "string");
}

/** @type {(file: CaseFile, ranks: Ranks) => Promise<boolean>} It closes by itself if the game moves on. */
function confirmedEffect(file, ranks) {
  const { standing } = file.dispute;
  return ask(t("confirm"), (answer) => {
    file.addEventListener("change", () => file.dispute.standing.seq !== standing.seq && answer(false));
    return [
      h("p.muted", nowInWords(standing, standing)),
      h(
        "div.effect",
        h("small", t("after")),
        h("h3", effectInWords(standing, ranks)),
        remarksOn(file, ranks).map((remark) => h("p", remark)),
      ),
      h("p", t("final")),
      yesOrNo(t("yes"), answer),
    ];
  });
}
