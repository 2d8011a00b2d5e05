/** What a signed-in visitor can do about another player: report or block them, and what their roles allow. */
import { fill, h } from "../core/dom.js";
import { countDuties } from "../core/duties.js";
import { phrases } from "../core/language.js";
import { account } from "../core/session.js";
import { button } from "../frame/button.js";
import { keepingFocus } from "../frame/focus.js";
import { reportButton } from "../reports/button.js";
import { block, blockedIds, unblock } from "./blocking.js";

const t = phrases("pages/players");

export async function recourse(/** @type {Person} */ player) {
  if (!account || account.player.id === player.id) return null;
  const [blocked, duties] = await Promise.all([blockedIds(), countDuties()]);
  const element = h("div.row.recourse");
  const link = (/** @type {string} */ page, /** @type {string} */ label) =>
    h("a.button", { href: `${page}/${player.id}` }, label);
  const byRole = [
    typeof duties?.disputes === "number" && [
      link("/fair-play", t("fairPlay")),
      link("/rulings", t("rulings")),
    ],
    typeof duties?.reports === "number" && link("/moderation/players", t("moderate")),
  ];

  function paint(/** @type {boolean} */ isBlocked) {
    const toggle = isBlocked
      ? button(t("unblock"), () => unblock(player).then(() => paint(false)), { look: "quiet" })
      : button(t("block"), async () => (await block(player)) && paint(true), { look: "quiet" });
    const note = isBlocked && h("p.notice", t("blocked"));
    keepingFocus(element, () => fill(element, note, byRole, reportButton({ player }), toggle));
  }
  paint(blocked.has(player.id));
  return element;
}
