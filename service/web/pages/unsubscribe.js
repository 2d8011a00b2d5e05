/** /unsubscribe#{token}: stops notices by mail, with no need to sign in. */
import { cardPage, conclude, incomplete, linkToken } from "../account/link.js";
import { post } from "../core/api.js";
import { h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { form } from "../frame/form.js";

const t = phrases("pages/unsubscribe");

/** @type {(visit: Visit) => Page} */
export function page({ signal }) {
  const token = linkToken(signal);
  const asking = form(h("p", t("why")), t("stop"), async () => {
    await post(`/unsubscribe/${token}`);
    conclude(asking, t("done"));
  });
  const settings = h("div.ways", h("a", { href: "/account" }, t("some")));
  return cardPage(t("title"), [token ? asking : incomplete(), settings]);
}
