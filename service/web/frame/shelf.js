/** A titled part of a page. */
import { h } from "../core/dom.js";
import { phrases } from "../core/language.js";

const t = phrases("frame/shelf");

/** @type {(title: string, content: Child, more?: string | false) => HTMLElement} `more` leads to the whole list. */
export function shelf(title, content, more) {
  const all = more && h("a", { href: more, "aria-label": `${t("all")}: ${title}` }, t("all"));
  return h("section.shelf", h("div.heading", h("h2", title), all), content);
}

/** @type {(title: string, ...content: Child[]) => HTMLElement} */
export const panel = (title, ...content) => h("section.card.padded.stack", h("h2", title), content);
