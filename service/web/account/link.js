/** The pages to which a link from a mail or an operator leads. Its token follows a #, so no log holds it. */
import { Problem, post } from "../core/api.js";
import { h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { explain } from "../core/refusals.js";
import { show } from "../core/router.js";

const t = phrases("account/link");

/** A mail program may take the sentence's punctuation for part of the link. */
export function linkToken(/** @type {AbortSignal} */ signal) {
  addEventListener("hashchange", () => show(), { signal });
  return location.hash.match(/^#(\w+)/)?.[1];
}

/**
 * What the link offers, once the server has said whose it is; or else why it is of no use.
 * @param {Api["OpenedLink"]["purpose"]} purpose
 * @param {string | undefined} token
 * @param {(owner: Api["LinkOwner"]) => Child} offer
 * @returns {Promise<Child>}
 */
export async function ifSound(purpose, token, offer) {
  if (!token) return h("p", t("cut"));
  return post("/links/check", { purpose, token }).then(offer, whyDead);
}

/** The server's refusal of a link. Any other failure is thrown on. */
export function whyDead(/** @type {unknown} */ error) {
  if (!(error instanceof Problem && error.status === 403)) throw error;
  return h("p.refusal", { role: "alert" }, explain(error));
}

/** @type {(title: string, content: Child) => Page} */
export const cardPage = (title, content) => ({
  title,
  content: h("div.page.slim", h("h1", title), h("div.card.padded.stack", content)),
});

/** @type {(form: HTMLElement, text: string) => void} Puts the outcome in the form's place. */
export function conclude(form, text) {
  const outcome = h("p.outcome", { tabindex: -1 }, text);
  form.replaceWith(h("div.stack", outcome));
  outcome.focus();
}
