/** A part of a form that stays folded away until it is wanted. */
import { h } from "../core/dom.js";

/** @type {(title: string, gist: string, ...fields: Child[]) => HTMLElement} */
export function fold(title, gist, ...fields) {
  const element = h("details.fold", h("summary", h("b", title), h("small", gist)), h("div.stack", fields));
  // The browser cannot point at a wrong field that is out of sight.
  element.addEventListener("invalid", () => element.toggleAttribute("open", true), { capture: true });
  return element;
}
