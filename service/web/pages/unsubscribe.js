/** /unsubscribe#{token}: stops notices by mail, with no need to sign in. */
import { cardPage, conclude, incomplete, linkToken } from "../account/link.js";
import { refused } from "../account/refusals.js";
import { post } from "../core/api.js";
import { h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { form } from "../frame/form.js";

const t = phrases({
  title: ["Stop the mail", "Ĉesigi la mesaĝojn"],
  why: [
    "Notices will still come to your inbox here, but no mail will remind you when your time runs short.",
    "Sciigoj plu aperos ĉi tie, sed neniu mesaĝo memorigos vin, kiam via tempo elĉerpiĝas.",
  ],
  stop: ["Unsubscribe", "Malaboni"],
  done: ["You will get no more notices by mail.", "Vi ne plu ricevos sciigojn retpoŝte."],
  some: ["Choose which notices are mailed", "Elekti, kiuj sciigoj venu retpoŝte"],
});

/** @type {(visit: Visit) => Page} */
export function page({ signal }) {
  const token = linkToken(signal);
  const asking = form(h("p", t("why")), t("stop"), async () => {
    await post(`/unsubscribe/${token}`).catch(refused);
    conclude(asking, t("done"));
  });
  const settings = h("div.ways", h("a", { href: "/account" }, t("some")));
  return cardPage(t("title"), [token ? asking : incomplete(), settings]);
}
