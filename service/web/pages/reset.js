/** /reset asks for a link that resets a password, and /reset#{token} is that link. */
import { cardPage, conclude, ifSound, linkToken } from "../account/link.js";
import { ownerField } from "../account/owner-field.js";
import { get, post } from "../core/api.js";
import { h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { nameOf } from "../core/players.js";
import { go } from "../core/router.js";
import { setAccount } from "../core/session.js";
import { passwordField } from "../frame/fields.js";
import { field, form } from "../frame/form.js";
import { toast } from "../frame/notices.js";

const t = phrases("pages/reset");

/** @type {(visit: Visit) => Promise<Page>} */
export async function page({ signal }) {
  const token = linkToken(signal);
  if (token) return choosing(token);
  /** @type {Admission} */
  const { mail } = await get("/sign-up");
  return cardPage(t("forgotten"), mail ? [asking(), h("small", t("operator"))] : h("p", t("noMail")));
}

function asking() {
  const who = h("input", { name: "name", required: true, maxlength: 400, autocomplete: "username" });
  const element = form(field(t("who"), who), t("send"), async ({ name }) => {
    await post("/reset/request", { name });
    // The answer tells nothing of the account, so the page gives the rule and promises no mail.
    conclude(element, t("asked"));
  });
  return element;
}

async function choosing(/** @type {string} */ token) {
  const offer = await ifSound("reset", token, ({ player }) => {
    const fields = [
      h("p", t("whose", { name: nameOf(player) })),
      ownerField(player),
      passwordField(t("password"), "new"),
    ];
    return form(fields, t("set"), async ({ password }) => {
      const signedIn = await post("/reset", { token, password });
      history.replaceState(null, "", "/");
      setAccount(signedIn);
      toast(t("done"));
      await go("/");
    });
  });
  return cardPage(t("choose"), [offer, h("div.ways", h("a", { href: "/reset" }, t("again")))]);
}
