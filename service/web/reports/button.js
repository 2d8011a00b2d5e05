/** Reports a player or their name, a text, a message, or the name of a tournament or league, to the moderators. */
import { insist } from "../core/api.js";
import { h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { nameOf } from "../core/players.js";
import { account } from "../core/session.js";
import { button } from "../frame/button.js";
import { ask } from "../frame/dialog.js";
import { choice, field, form } from "../frame/form.js";
import { toast } from "../frame/notices.js";

const t = phrases("reports/button");

/** @typedef {{ tournament: string, part?: "description" | "reason", entrant?: string }} TournamentText By default, its name. */
/** @typedef {{ league: string, part?: "description" }} LeagueText */
/** @typedef {{ player: Person } | { text: string, game: string } | { message: number } | TournamentText | LeagueText} Subject `text` is a hash. */

/** Gives nothing to someone who is signed out. */
export function reportButton(/** @type {Subject} */ subject) {
  const label = t(
    ("tournament" in subject || "league" in subject) && !subject.part ? "reportName" : "report",
  );
  return account && button(label, () => report(subject), { look: "quiet", icon: "flag" });
}

export function report(/** @type {Subject} */ subject) {
  const { title, lead, body } = formFor(subject);
  const comment = h("textarea", { name: "comment", rows: 4, required: true, maxlength: 2000, dir: "auto" });
  return ask(title, (answer) =>
    form([lead, field(t("comment"), comment, t("readers"))], t("send"), async (values) => {
      await insist("/reports", { ...body, ...values });
      answer(true);
      toast(t("sent"));
    }),
  );
}

/** @type {(subject: Subject) => { title: string, lead?: Child, body: Facts }} */
function formFor(subject) {
  if ("tournament" in subject)
    return { title: t(subject.part ? "text" : "tournament"), body: { about: "tournament", ...subject } };
  if ("league" in subject) return { title: t("text"), body: { about: "league", ...subject } };
  if ("message" in subject)
    return { title: t("message"), lead: h("p", t("messageShown")), body: { about: "message", ...subject } };
  if ("text" in subject)
    return { title: t("text"), lead: h("p", t("shown")), body: { about: "text", ...subject } };
  const lead = choice(t("about"), "about", [
    ["player", t("conduct")],
    ["name", t("name")],
  ]);
  return { title: t("player", { name: nameOf(subject.player) }), lead, body: { player: subject.player.id } };
}
