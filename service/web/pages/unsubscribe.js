/** /unsubscribe#{token}: stops notices by mail, with no need to sign in. */
import { cardPage, conclude, ifSound, linkToken } from "../account/link.js";
import { post } from "../core/api.js";
import { h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { nameOf } from "../core/players.js";
import { form } from "../frame/form.js";

const t = phrases("pages/unsubscribe");

/** @type {(visit: Visit) => Promise<Page>} */
export async function page({ signal }) {
  const token = linkToken(signal);
  const offer = await ifSound("unsubscribe", token, ({ player, wants_notices }) => {
    const name = nameOf(player);
    if (!wants_notices) return h("p", t("already", { name }));
    const asking = form([h("p", t("whose", { name })), h("p", t("why"))], t("stop"), async () => {
      await post(`/unsubscribe/${token}`);
      conclude(asking, t("done"));
    });
    return asking;
  });
  return cardPage(t("title"), [offer, h("div.ways", h("a", { href: "/account" }, t("some")))]);
}
