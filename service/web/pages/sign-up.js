/** /sign-up#{invitation}: where the link that an operator hands out leads. */
import { cardPage, linkToken } from "../account/link.js";
import { h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { nameOf } from "../core/players.js";
import { go } from "../core/router.js";
import { account } from "../core/session.js";
import { credentialsForm, welcome } from "../frame/sign-in.js";

const t = phrases("pages/sign-up");

/** @type {(visit: Visit) => Page} */
export const page = ({ signal }) =>
  cardPage(welcome, [
    account && h("p.notice", t("already", { name: nameOf(account.player) })),
    credentialsForm("up", () => go("/"), linkToken(signal)),
  ]);
