/** Fields beyond those that every form has. */
import { h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { field } from "./form.js";

const t = phrases("frame/fields");

/** @type {(label: string, name: string, checked: boolean) => HTMLElement} */
export const checkbox = (label, name, checked) =>
  h("label.tick", h("input", { type: "checkbox", name, checked }), label);

/** @type {(label: string, age: "current" | "new", name?: string) => HTMLElement} */
export function passwordField(label, age, name = "password") {
  const input = h("input", { name, type: "password", required: true, autocomplete: `${age}-password` });
  return field(label, input, age === "new" ? t("length") : undefined);
}
