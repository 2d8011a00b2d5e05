/** Marks a zone or a step between divisions with a sign and a word, so that its colour is never needed. */
import { h } from "../core/dom.js";
import { phrases } from "../core/language.js";

const t = phrases("leagues/steps");

/** @typedef {NonNullable<Api["MemberRow"]["zone" | "went"]>} Step */

/** @type {Partial<Record<Step, "up" | "down">>} */
const WAYS = { promotion: "up", promoted: "up", relegation: "down", relegated: "down" };
const SIGNS = { up: "▲ ", down: "▼ " };

export function stepMark(/** @type {Step} */ step) {
  const way = WAYS[step];
  return h("small.step", { "data-way": way }, way && h("span", { "aria-hidden": true }, SIGNS[way]), t(step));
}
