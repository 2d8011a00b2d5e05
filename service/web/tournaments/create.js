/** The form that sets up a tournament. */
import { insist } from "../core/api.js";
import { catalogue } from "../core/catalogue.js";
import { h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { explain } from "../core/refusals.js";
import { go } from "../core/router.js";
import { account } from "../core/session.js";
import { creationForm } from "../frame/creation-form.js";
import { checkbox } from "../frame/fields.js";
import { fold } from "../frame/fold.js";
import { choice, field } from "../frame/form.js";
import { toast } from "../frame/notices.js";
import { signInFirst } from "../frame/sign-in.js";
import { keepReceipt } from "../proof/kept.js";
import { FORMAT, partyAt, requireFormat } from "../signing/actions.js";
import { enter } from "./entry.js";
import {
  coOrganisersField,
  descriptionField,
  guestsField,
  instantFrom,
  namesIn,
  startField,
  withGuests,
} from "./fields.js";
import { gameTerms } from "./game-terms.js";
import { limitFields, roundTerms, systemFields } from "./round-terms.js";

const t = phrases("tournaments/create");

/** @returns {Promise<Page>} */
export async function creation() {
  if (!account) return signInFirst(t("title"));
  const { player } = account;
  const games = gameTerms((await catalogue()).rulesets);
  const fields = [
    field(t("name"), h("input", { name: "name", required: true, maxlength: 100, autocomplete: "off" })),
    games.game,
    systemFields(games.pace),
    games.clock,
    choice(t("who"), "who", [
      ["anyone", t("anyone")],
      ["guests", t("guests")],
    ]),
    guestsField(false),
    checkbox(t("plays"), "plays", true),
    h(
      "div",
      fold(t("dates"), t("datesGist"), startField(null), limitFields(games.pace)),
      fold(t("fairness"), t("fairnessGist"), checkbox(t("balanced"), "balanced", true), games.stakes),
      fold(t("extras"), t("extrasGist"), descriptionField(""), coOrganisersField()),
    ),
  ];
  const madeBefore = () => [
    t("madeBefore"),
    " ",
    h("a", { href: `/tournaments?player=${player.id}` }, t("yours")),
  ];
  const element = creationForm(
    "new-tournament",
    fields,
    t("create"),
    (values, headers) => organise(player, values, games.read(values), headers),
    madeBefore,
  );
  return {
    title: t("title"),
    content: h("div.page.slim", h("h1", t("title")), h("div.card.padded", element)),
  };
}

/** @type {(player: Person, values: Record<string, string>, games: object, headers: Record<string, string>) => Promise<void>} */
async function organise(player, values, games, headers) {
  const terms = {
    ...games,
    ...roundTerms(values),
    format: FORMAT,
    name: values.name,
    invitation_only: values.who === "guests",
    starts: instantFrom(values.starts),
    firsts: values.balanced ? "balanced" : "drawn",
    description: values.description,
    co_organisers: namesIn(values.co_organisers),
  };
  const created = await withGuests(values.guests, (invited) =>
    insist("/tournaments", { ...terms, invited }, { headers }),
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
}
