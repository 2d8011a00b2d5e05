/** A form that creates one thing, however often it is sent, and that a reload does not empty. */
import { Problem } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { Draft } from "../core/drafts.js";
import { randomHex } from "../proof/bytes.js";
import { form, valuesOf } from "./form.js";

/**
 * @param {string} name Of its draft.
 * @param {Child} fields
 * @param {string} action
 * @param {(values: Record<string, string>, headers: Record<string, string>) => Promise<unknown>} create
 * @param {() => Child} madeBefore Says that a try whose answer was lost created one, from other values.
 */
export function creationForm(name, fields, action, create, madeBefore) {
  const draft = new Draft(name);
  const note = h("div.stack");
  const element = form([fields, note], action, async (values) => {
    const key = draft.text("key") || randomHex(16);
    draft.write("key", key);
    keep();
    fill(note);
    try {
      await create(values, { "Idempotency-Key": key });
      draft.drop();
    } catch (error) {
      if (!(error instanceof Problem && error.code === "idempotency_key_reused")) throw error;
      draft.write("key", "");
      fill(note, h("p.notice", { role: "alert" }, madeBefore()));
    }
  });

  function keep() {
    const values = valuesOf(element);
    const names = [...element.querySelectorAll("[name]")].map((control) => `${control.getAttribute("name")}`);
    draft.write("values", JSON.stringify([...new Set(names)].map((each) => [each, values[each] ?? ""])));
  }

  for (const [each, value] of JSON.parse(draft.text("values") ?? "[]")) restore(element, each, value);
  element.addEventListener("input", keep);
  element.addEventListener("change", keep);
  return element;
}

/** @type {(element: HTMLFormElement, name: string, value: string) => void} As if the user had set it. */
function restore(element, name, value) {
  /** @type {Json[]} */
  const controls = [...element.querySelectorAll(`[name="${CSS.escape(name)}"]`)];
  const control = controls.find((each) => each.type !== "radio" || each.value === value);
  if (!control || (control.options && ![...control.options].some((each) => each.value === value))) return;
  if (control.type === "radio" || control.type === "checkbox") control.checked = Boolean(value);
  else control.value = value;
  control.dispatchEvent(new Event("change", { bubbles: true }));
}
