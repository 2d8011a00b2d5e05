/** The two ways in which evidence states something. */
import { h } from "../core/dom.js";
import { icon } from "../frame/icons.js";

/** @type {(holds: boolean, text: string) => HTMLElement} */
export const mark = (holds, text) =>
  h(`span.mark.${holds ? "sound" : "fault"}`, icon(holds ? "check" : "warning"), text);

/** @type {(pairs: [string, Child][]) => HTMLElement} */
export const facts = (pairs) =>
  h(
    "dl.facts",
    pairs.map(([term, value]) => [h("dt", term), h("dd", value)]),
  );
