/** A finished game's disputes, and the way to open one. */
import { get } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { nameOf } from "../core/players.js";
import { explain } from "../core/refusals.js";
import { moment } from "../core/time.js";
import { button } from "../frame/button.js";
import { mayDispute, openDispute } from "./opening.js";
import { disputeRow } from "./wording.js";

const t = phrases("disputes/panel");

export function disputesPanel(/** @type {import("../game/live.js").LiveGame} */ game) {
  const panel = h("div.stack");

  async function onopen() {
    try {
      /** @type {{ disputes: Dispute[] }} */
      const { disputes } = await get(`${game.path}/disputes`);
      const rows = disputes.map((each) =>
        disputeRow(game.view.id, each, `${nameOf(each.player)} · ${moment(each.opened)}`),
      );
      const until = moment(game.view.result?.disputes_until ?? "");
      fill(
        panel,
        rows.length ? h("ul.list.card", rows) : h("p", t("none")),
        mayDispute(game) && [
          h("p.muted", t("until", { until })),
          button(t("open"), () => openDispute(game), { icon: "flag" }),
        ],
      );
    } catch (error) {
      fill(panel, h("p.refusal", explain(error)));
    }
  }

  game.addEventListener("moved", () => !panel.hidden && onopen());
  return { panel, onopen };
}
