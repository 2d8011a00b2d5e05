/** The tile that stands for a ruleset in a list. */
import { rulesetTitle } from "../core/catalogue.js";
import { h } from "../core/dom.js";

export const emblem = (/** @type {string} */ ruleset) =>
  h("span.emblem", { "data-ruleset": ruleset, "aria-hidden": true }, rulesetTitle(ruleset)[0]);
