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

const t = phrases({
  title: ["Disputes", "Protestoj"],
  how: [
    "Each player of a finished game can dispute it once, within 14 days: open the game, choose a move, and say what went wrong. The server lays out the evidence, and an arbiter who did not play gives a public ruling.",
    "Ĉiu ludanto de finita ludo povas unufoje protesti, ene de 14 tagoj: malfermu la ludon, elektu movon kaj diru, kio misokazis. La servilo prezentas la pruvaĵojn, kaj arbitracianto, kiu ne ludis, faras publikan decidon.",
  ],
  arbiters: ["Arbiters here: {names}.", "Arbitraciantoj ĉi tie: {names}."],
  noArbiters: [
    "This server has no arbiter yet. A dispute waits until there is one.",
    "Ĉi tiu servilo ankoraŭ ne havas arbitracianton. Protesto atendos, ĝis estos iu.",
  ],
  queue: ["Waiting for a ruling", "Atendas decidon"],
  empty: ["No dispute is waiting.", "Neniu protesto atendas."],
  other: ["for another arbiter", "por alia arbitracianto"],
});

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
  function row(/** @type {Json} */ dispute) {
    const about = [everyone(dispute.game), moment(dispute.opened), !dispute.may_rule && t("other")];
    return disputeRow(dispute.game.id, dispute, about.filter(Boolean).join(" · "));
  }
  return paged("/disputes?limit=50", "disputes", (found) => h("ul.list.card", found.map(row)), t("empty"));
}
