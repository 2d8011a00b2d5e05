/** Tells a password manager whose password a form sets. */
import { h } from "../core/dom.js";

export const ownerField = (/** @type {Person} */ { name }) =>
  h("input", { hidden: true, autocomplete: "username", value: name });
