/** /sign-up#{invitation}: where the link that an operator hands out leads. */
import { cardPage, linkToken, whyDead } from "../account/link.js";
import { post } from "../core/api.js";
import { h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { nameOf } from "../core/players.js";
import { go } from "../core/router.js";
import { account } from "../core/session.js";
import { credentialsForm, welcome } from "../frame/sign-in.js";

const t = phrases("pages/sign-up");

/** @type {(visit: Visit) => Promise<Page>} */
export async function page({ signal }) {
  const invitation = linkToken(signal);
  const refusal = invitation && (await post("/sign-up/check", { invitation }).then(() => null, whyDead));
  // Whoever opens a link for the second time has most likely used it, and now wants to sign in.
  if (refusal) return cardPage(welcome, [refusal, !account && credentialsForm("in", () => go("/"))]);
  return cardPage(welcome, [
    account && h("p.notice", t("already", { name: nameOf(account.player) })),
    credentialsForm("up", () => go("/"), invitation),
  ]);
}
