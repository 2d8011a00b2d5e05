/** A finished game's disputes, and the way to open one. */
import { get } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { explanation } from "../core/reconnection.js";
import { moment } from "../core/time.js";
import { button } from "../frame/button.js";
import { openCase, openDispute } from "./opening.js";
import { resultNow } from "./results.js";
import { disputeList } from "./wording.js";

const t = phrases("disputes/panel");

export function disputesPanel(/** @type {import("../game/live.js").LiveGame} */ game) {
  const panel = h("div.stack");
  /** @type {number | undefined} The game's `seq` when the list was last asked for. */
  let asked;

  async function onopen() {
    const { seq } = game.view;
    // What was said of the game as it was may name the wrong winner.
    if (seq !== asked) fill(panel);
    asked = seq;
    const content = await get(`${game.path}/disputes`).then(listed, (error) => [
      h("p.refusal", explanation(error)),
      button(t("again"), onopen),
    ]);
    if (seq === asked) fill(panel, content);
  }

  function listed(/** @type {Disputes} */ { disputes, may_open, may_open_case }) {
    const until = moment(game.view.result?.disputes_until ?? "");
    return [
      disputes.length ? [resultNow(disputes[0].standing), disputeList(disputes)] : h("p", t("none")),
      may_open && [
        h("p.muted", t("until", { until })),
        button(t("open"), () => openDispute(game), { icon: "flag" }),
      ],
      may_open_case && button(t("case"), () => openCase(game.view), { icon: "flag" }),
    ];
  }

  game.addEventListener("change", () => !panel.hidden && game.view.seq !== asked && onopen());
  return { panel, onopen };
}
