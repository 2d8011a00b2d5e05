/** /reset asks for a link that resets a password, and /reset#{token} is that link. */
import { cardPage, conclude, linkToken } from "../account/link.js";
import { refused } from "../account/refusals.js";
import { get, post } from "../core/api.js";
import { h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { go } from "../core/router.js";
import { setAccount } from "../core/session.js";
import { passwordField } from "../frame/fields.js";
import { field, form } from "../frame/form.js";
import { toast } from "../frame/notices.js";

const t = phrases({
  forgotten: ["Forgotten password", "Forgesita pasvorto"],
  who: ["Your name or mail address", "Via nomo aŭ retadreso"],
  send: ["Mail me a link", "Sendi al mi ligilon"],
  sent: [
    "If that account has a confirmed address, a link is on its way. It works for an hour.",
    "Se tiu konto havas konfirmitan adreson, ligilo estas survoje. Ĝi validas unu horon.",
  ],
  operator: [
    "With no confirmed address, ask whoever runs this server to reset your password.",
    "Sen konfirmita adreso, petu novan pasvorton de la administranto de la servilo.",
  ],
  noMail: [
    "This server sends no mail. Ask whoever runs it to reset your password.",
    "Ĉi tiu servilo ne sendas retpoŝton. Petu novan pasvorton de ĝia administranto.",
  ],
  choose: ["Choose a new password", "Elektu novan pasvorton"],
  password: ["New password", "Nova pasvorto"],
  set: ["Set it and sign in", "Konservi kaj ensaluti"],
  done: ["Your password is changed.", "Via pasvorto estas ŝanĝita."],
  again: ["Ask for a new link", "Peti novan ligilon"],
});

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
    const signedIn = await post("/reset", { token, password }).catch(refused);
    history.replaceState(null, "", "/");
    setAccount(signedIn);
    toast(t("done"));
    await go("/");
  });
  return cardPage(t("choose"), [element, h("div.ways", h("a", { href: "/reset" }, t("again")))]);
}
