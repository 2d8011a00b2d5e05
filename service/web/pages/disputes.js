/** /disputes says how disputes work and holds the arbiters' queue; /disputes/{game}/{number} is one case. */
import { get } from "../core/api.js";
import { h } from "../core/dom.js";
import { listOf, phrases } from "../core/language.js";
import { everyone, nameOf } from "../core/players.js";
import { account } from "../core/session.js";
import { moment } from "../core/time.js";
import { disputeCase } from "../disputes/case.js";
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
      h("section.shelf", h("h2", t("queue")), await queue()),
    h("p", t("how")),
    h("p.muted", arbiters.length ? t("arbiters", { names: listOf(arbiters.map(nameOf)) }) : t("noArbiters")),
  );
  return { title: t("title"), content };
}

function queue() {
  function row(/** @type {Api["QueuedDispute"]} */ dispute) {
    const about = [everyone(dispute.game), moment(dispute.opened), !dispute.may_rule && t("other")];
    return disputeRow(dispute.game.id, dispute, about.filter(Boolean).join(" · "));
  }
  return paged("/disputes?limit=50", "disputes", (found) => h("ul.list.card", found.map(row)), t("empty"));
}
