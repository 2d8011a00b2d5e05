/** /reset asks for a link that resets a password, and /reset#{token} is that link. */
import { cardPage, conclude, linkToken } from "../account/link.js";
import { get, post } from "../core/api.js";
import { h } from "../core/dom.js";
import { phrases } from "../core/language.js";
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
    conclude(element, t("sent"));
  });
  return element;
}

function choosing(/** @type {string} */ token) {
  const element = form(passwordField(t("password"), "new"), t("set"), async ({ password }) => {
    const signedIn = await post("/reset", { token, password });
    history.replaceState(null, "", "/");
    setAccount(signedIn);
    toast(t("done"));
    await go("/");
  });
  return cardPage(t("choose"), [element, h("div.ways", h("a", { href: "/reset" }, t("again")))]);
}
