/** The log of what moderators and the operator have done. */
import { h } from "../core/dom.js";
import { isolated, phrases } from "../core/language.js";
import { moment } from "../core/time.js";
import { paged } from "../frame/paged.js";
import { accountLink, reasonGiven } from "./parts.js";

const t = phrases("moderation/log");

/** @type {(player?: Person) => Promise<HTMLElement>} All of it, or what was done to or by one player. */
export const logOf = (player) =>
  paged(
    `/moderation/log?player=${player?.id ?? ""}`,
    "entries",
    (entries) => h("ul.list.card", entries.map(row)),
    t("empty"),
  );

function row(/** @type {Api["LoggedAct"]} */ entry) {
  const { old_name: before, new_name: after, target, report } = entry;
  return h(
    "li",
    h(
      "div.about",
      h("p", h("b", t(entry.act, { places: entry.places ?? 0 })), target && [": ", accountLink(target)]),
      before && after && h("p", t("names", { before: isolated(before), after: isolated(after) })),
      report && h("p", closedReport(report)),
      reasonGiven(entry.reason),
      h("small", accountLink(entry.moderator), " · ", moment(entry.at)),
    ),
  );
}

const closedReport = (/** @type {Api["ClosedReport"]} */ { number, about, outcome }) =>
  t(`report.${outcome}`, { number, subject: t(`about.${about}`) });
