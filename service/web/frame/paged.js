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
 * @param {Child} empty With null, `draw` is given the empty list too.
 * @param {AbortSignal} [signal] With one, the list is kept up to date until it aborts.
 */
export async function paged(path, field, draw, empty, signal) {
  const element = h("div.stack");
  /** @type {Json[]} */
  let pages = [];
  let asked = 0;

  const pageAfter = (/** @type {Json[]} */ earlier) => get(`${path}&after=${earlier.at(-1)?.next ?? ""}`);

  async function extend() {
    const earlier = pages;
    const next = await pageAfter(earlier);
    asked++; // A reading that is under way would take this page away again.
    show([...earlier, next]);
  }

  async function readAgain() {
    const mine = ++asked;
    const fresh = [await pageAfter([])];
    while (fresh.length < pages.length && fresh.at(-1).next) fresh.push(await pageAfter(fresh));
    await afterPress();
    if (mine === asked) show(fresh);
  }

  function show(/** @type {Json[]} */ found) {
    pages = found;
    const items = pages.flatMap((page) => page[field]);
    const more = pages.at(-1).next && button(t("more"), extend);
    keepingFocus(element, () =>
      redraw(element, pages, () => [
        items.length || empty === null ? draw(items, pages) : h("p.empty", empty),
        more,
      ]),
    );
  }

  await extend();
  if (signal) keepFresh(readAgain, signal);
  return element;
}
