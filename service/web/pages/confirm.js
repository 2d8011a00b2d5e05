/** /confirm#{token}: confirms a mail address. It waits for a press, since mail filters follow links. */
import { cardPage, conclude, incomplete, linkToken } from "../account/link.js";
import { post } from "../core/api.js";
import { h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { form } from "../frame/form.js";

const t = phrases("pages/confirm");

/** @type {(visit: Visit) => Page} */
export function page({ signal }) {
  const token = linkToken(signal);
  const asking = form(h("p", t("why")), t("confirm"), async () => {
    const { address } = await post("/confirm", { token });
    conclude(asking, t("done", { address }));
  });
  const settings = h("div.ways", h("a", { href: "/account" }, t("settings")));
  return cardPage(t("title"), [token ? asking : incomplete(), settings]);
}
