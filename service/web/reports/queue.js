/** The open reports that wait for a moderator, each with what was reported and the ways to close it. */
import { Problem, post } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { countDuties } from "../core/duties.js";
import { isolated, phrases } from "../core/language.js";
import { nameOf } from "../core/players.js";
import { explain } from "../core/refusals.js";
import { moment } from "../core/time.js";
import { button } from "../frame/button.js";
import { ask } from "../frame/dialog.js";
import { keepingFocus } from "../frame/focus.js";
import { field, form } from "../frame/form.js";
import { toast } from "../frame/notices.js";
import { paged } from "../frame/paged.js";
import { playerLink } from "../frame/player-link.js";
import { accountPath } from "../moderation/parts.js";

const t = phrases("reports/queue");

/** @typedef {Api["QueuedReport"]} Report */

const CLOSINGS = {
  remove: { outcome: "acted", remove_text: true },
  acted: { outcome: "acted" },
  dismissed: { outcome: "dismissed" },
};

/** @returns {Promise<HTMLElement>} */
export async function reportsTab() {
  const place = h("div.stack.reports");

  async function refresh() {
    const draw = (/** @type {Report[]} */ reports) => reports.map((report) => card(report, refresh));
    const list = await paged("/reports?limit=20", "reports", draw, t("empty"));
    keepingFocus(place, () => fill(place, list, h("small", t("others"))));
  }
  await refresh();
  return place;
}

/** @type {(report: Report, refresh: () => Promise<void>) => HTMLElement} */
function card(report, refresh) {
  const { player, text, removed } = report;
  const closer = (/** @type {keyof typeof CLOSINGS} */ way) =>
    button(t(way), async () => (await close(report, way)) && Promise.all([refresh(), countDuties()]));
  return h(
    "article.stack",
    h(
      "h2",
      t(report.message ? (report.game ? "message" : "announcement") : report.about, {
        name: isolated(report.name),
      }),
    ),
    player.name !== report.name && h("p.notice", t("renamed", { name: nameOf(player) })),
    removed ? h("p.notice", t("removed")) : text && h("blockquote", { dir: "auto" }, text),
    h(
      "div",
      h("small", t("by"), playerLink(report.reporter), " · ", moment(report.at)),
      h("p.comment", { dir: "auto" }, report.comment),
    ),
    h(
      "div.links",
      player.id !== "" && h("a", { href: accountPath(player) }, t("act", { name: nameOf(player) })),
      placeLink(report),
    ),
    h("div.acts", text !== null && !removed && closer("remove"), closer("acted"), closer("dismissed")),
  );
}

function placeLink(/** @type {Report} */ { game, dispute, tournament, league }) {
  if (league) return h("a", { href: `/leagues/${league}` }, t("seeLeague"));
  if (tournament) return h("a", { href: `/tournaments/${tournament}` }, t("seeTournament"));
  if (dispute) return h("a", { href: `/disputes/${game}/${dispute}` }, t("seeDispute"));
  return game && h("a", { href: `/games/${game}` }, t("seeGame"));
}

/** @type {(report: Report, way: keyof typeof CLOSINGS) => Promise<boolean>} Whether it is now closed. */
function close({ id }, way) {
  const reason = h("textarea", { name: "reason", rows: 3, required: true, maxlength: 2000, dir: "auto" });
  const fields = [
    h("p", t(`${way}Effect`)),
    field(t("reason"), reason, t(way === "remove" ? "authorReads" : "logged")),
  ];
  return ask(t(way), (answer) =>
    form(fields, t(way), async (values) => {
      try {
        await post(`/reports/${id}/close`, { ...CLOSINGS[way], ...values });
        toast(t("closed"));
      } catch (error) {
        if (!(error instanceof Problem && ["report_closed", "not_found"].includes(error.code))) throw error;
        toast(error.code === "not_found" ? t("gone") : explain(error));
      }
      answer(true);
    }),
  );
}
