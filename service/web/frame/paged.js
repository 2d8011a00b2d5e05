/** A list that the API gives a page at a time. */
import { get } from "../core/api.js";
import { h, redraw } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { keepFresh } from "../core/refresh.js";
import { button } from "./button.js";
import { keepingFocus } from "./focus.js";
import { afterPress } from "./press.js";

const t = phrases("frame/paged");

/**
 * The button's place in the order of controls goes to the first new item.
 * @param {string} path With a query, to which `after` is added.
 * @param {string} field Of the answer, which holds the items.
 * @param {(items: Json[], pages: Json[]) => Child} draw
 * @param {Child} empty
 * @param {AbortSignal} [signal] With one, the list is kept up to date until it aborts.
 */
export async function paged(path, field, draw, empty, signal) {
  const element = h("div.stack");
  /** @type {Json[]} */
  let pages = [];

  const pageAfter = (/** @type {Json[]} */ earlier) => get(`${path}&after=${earlier.at(-1)?.next ?? ""}`);

  async function extend() {
    const earlier = pages;
    show([...earlier, await pageAfter(earlier)]);
  }

  async function readAgain() {
    const fresh = [await pageAfter([])];
    while (fresh.length < pages.length && fresh.at(-1).next) fresh.push(await pageAfter(fresh));
    await afterPress();
    show(fresh);
  }

  function show(/** @type {Json[]} */ found) {
    pages = found;
    const items = pages.flatMap((page) => page[field]);
    const more = pages.at(-1).next && button(t("more"), extend);
    keepingFocus(element, () =>
      redraw(element, pages, () => [items.length ? draw(items, pages) : h("p.empty", empty), more]),
    );
  }

  await extend();
  if (signal) keepFresh(readAgain, signal);
  return element;
}
