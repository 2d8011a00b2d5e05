/** A list that the API gives a page at a time. */
import { get } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { button } from "./button.js";
import { keepingFocus } from "./focus.js";

const t = phrases("frame/paged");

/**
 * The button's place in the order of controls goes to the first new item.
 * @param {string} path With a query, to which `after` is added.
 * @param {string} field Of the answer, which holds the items.
 * @param {(items: Json[]) => Child} draw
 * @param {Child} empty
 */
export async function paged(path, field, draw, empty) {
  const element = h("div.stack");
  /** @type {unknown[]} */
  const items = [];

  async function extend(after = "") {
    const found = await get(`${path}&after=${after}`);
    items.push(...found[field]);
    const more = found.next && button(t("more"), () => extend(found.next));
    keepingFocus(element, () => fill(element, items.length ? draw(items) : h("p.empty", empty), more));
  }
  await extend();
  return element;
}
