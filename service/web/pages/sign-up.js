/** /sign-up#{invitation}: where the link that an operator hands out leads. */
import { h } from "../core/dom.js";
import { go } from "../core/router.js";
import { credentialsForm, welcome } from "../frame/sign-in.js";

/** @returns {Page} */
export function page() {
  const form = credentialsForm("up", () => go("/"), location.hash.slice(1) || undefined);
  return { title: welcome, content: h("div.page.slim", h("h1", welcome), h("div.card.padded", form)) };
}
