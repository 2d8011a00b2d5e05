/** The players whom the signed-in player has blocked. */
import { fill, h, set } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { nameOf } from "../core/players.js";
import { moment } from "../core/time.js";
import { button } from "../frame/button.js";
import { keepingFocus } from "../frame/focus.js";
import { playerLink } from "../frame/player-link.js";
import { panel } from "../frame/shelf.js";
import { myBlocks, unblock } from "./blocking.js";

const t = phrases("blocks/panel");

export async function blocksPanel() {
  const place = h("div.stack");

  function row(/** @type {Api["Block"]} */ { player, since }) {
    const lift = button(t("unblock"), () => unblock(player).then(refresh));
    set(lift, { "aria-label": t("unblockOne", { name: nameOf(player) }) });
    return h("li", h("div.about", playerLink(player), h("small", t("since", { when: moment(since) }))), lift);
  }

  async function refresh() {
    const blocks = await myBlocks();
    const list = blocks.length ? h("ul.list.flush", blocks.map(row)) : h("p.muted", t("nobody"));
    keepingFocus(place, () => fill(place, list));
  }

  await refresh();
  return panel(t("title"), place, h("small", t("how")));
}
