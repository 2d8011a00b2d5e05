/** /disputes says how disputes work and holds the arbiters' queue; /disputes/{game}/{number} is one case. */
import { get } from "../core/api.js";
import { h } from "../core/dom.js";
import { listOf, phrases } from "../core/language.js";
import { everyone, nameOf } from "../core/players.js";
import { account } from "../core/session.js";
import { moment } from "../core/time.js";
import { disputeCase } from "../disputes/case.js";
import { nowInWords } from "../disputes/results.js";
import { disputeRow } from "../disputes/wording.js";
import { notFound } from "../frame/failure.js";
import { paged } from "../frame/paged.js";

const t = phrases("pages/disputes");

/** @type {(visit: Visit) => Promise<Page>} */
export async function page({ parts, signal }) {
  if (parts.length === 2) return disputeCase(parts[0], parts[1], signal);
  if (parts.length > 0) throw notFound();
  /** @type {{ arbiters: Person[] }} */
  const { arbiters } = await get("/arbiters");
  const content = h(
    "div.page.narrow",
    h("h1", t("title")),
    arbiters.some(({ id }) => id === account?.player.id) &&
      h("section.shelf", h("h2", t("queue")), await queue(signal)),
    h("p", t("how")),
    h("p.muted", arbiters.length ? t("arbiters", { names: listOf(arbiters.map(nameOf)) }) : t("noArbiters")),
  );
  return { title: t("title"), content };
}

function queue(/** @type {AbortSignal} */ signal) {
  const list = (/** @type {Api["QueuedDispute"][]} */ found) => h("ul.list.card", found.map(row));
  return paged("/disputes?limit=50", "disputes", list, t("empty"), signal);
}

function row(/** @type {Api["QueuedDispute"]} */ dispute) {
  const { game, opened, opened_by: opener, may_rule: mayRule } = dispute;
  const about = [everyone(game), moment(opened), opener && t("case"), !mayRule && t("other")];
  const now = game.result ? [nowInWords(game, game.result)] : [];
  return disputeRow(game.id, dispute, [about.filter(Boolean).join(" · "), ...now]);
}
