/** /confirm#{token}: confirms a mail address. It waits for a press, since mail filters follow links. */
import { cardPage, conclude, ifSound, linkToken } from "../account/link.js";
import { get, post } from "../core/api.js";
import { h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { nameOf } from "../core/players.js";
import { form } from "../frame/form.js";

const t = phrases("pages/confirm");

/** @type {(visit: Visit) => Promise<Page>} */
export async function page({ signal }) {
  const token = linkToken(signal);
  /** @type {Admission} */
  const { mail } = await get("/sign-up");
  const offer = await ifSound("confirm", token, ({ player, address, wants_notices }) => {
    const effect = [
      h("p", t("whose", { address: address ?? "", name: nameOf(player) })),
      mail && h("p", t(wants_notices ? "why" : "onlyResets")),
    ];
    const asking = form(effect, t("confirm"), async () => {
      const confirmed = await post("/confirm", { token });
      conclude(asking, t("done", { address: confirmed.address }));
    });
    return asking;
  });
  return cardPage(t("title"), [offer, h("div.ways", h("a", { href: "/account" }, t("settings")))]);
}
