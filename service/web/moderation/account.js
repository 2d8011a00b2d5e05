/** One account as a moderator sees it: what may be done to it, and what has been. */
import { get, tolerate } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { nameOf } from "../core/players.js";
import { setTitle } from "../core/router.js";
import { keepingFocus } from "../frame/focus.js";
import { shelf } from "../frame/shelf.js";
import { logOf } from "./log.js";
import { measureButton } from "./measures.js";
import { accountPath } from "./parts.js";
import { standing } from "./standing.js";

const t = phrases("moderation/account");
const refusal = phrases("refusals");

/** @type {(name: string) => Promise<Page>} */
export async function accountPage(name) {
  const [top, link, log] = [h("div.stack"), h("div.stack"), h("div")];
  /** @type {Api["ModeratedAccount"]} */
  const first = await get(`/moderation/players/${encodeURIComponent(name)}`);

  function draw(/** @type {Api["ModeratedAccount"]} */ account) {
    const { player, may, barred } = account;
    const buttons = may.map((measure) => measureButton(measure, player, link, refresh));
    if (account.may_mute)
      buttons.push(measureButton(account.muted ? "unmute" : "mute", player, link, refresh));
    keepingFocus(top, () =>
      fill(
        top,
        h("div.title", h("h1", h("bdi", nameOf(player))), standing(account)),
        buttons.length > 0 && h("div.row", buttons),
        barred && h("p.muted", refusal.or(barred, "")),
      ),
    );
    if (top.isConnected) setTitle(nameOf(player));
  }

  /** The act's own answer is drawn first, so that the page is right even if nothing more can be fetched. */
  async function refresh(/** @type {Api["ModeratedAccount"] | undefined} */ answered) {
    const account = answered ?? (await get(accountPath(first.player)).catch(tolerate));
    if (account) draw(account);
    await logOf(first.player).then((entries) => fill(log, entries), tolerate);
  }

  draw(first);
  fill(log, await logOf(first.player));
  const ways = h(
    "div.ways",
    h("a", { href: `/players/${first.player.id}` }, t("profile")),
    h("a", { href: "/moderation/players" }, t("back")),
  );
  const content = h("div.page.narrow.moderation", top, link, shelf(t("log"), log), ways);
  return { title: nameOf(first.player), content };
}
