/** Forms and their labelled fields. */
import { h } from "../core/dom.js";
import { explanation } from "../core/reconnection.js";
import { explain } from "../core/refusals.js";
import { toast } from "./notices.js";

/** @typedef {[value: string | number, label: string][]} Options */

/**
 * A refusal is shown above the button, and what was typed stays. If the form has gone, it is a toast.
 * @param {Child} fields
 * @param {string} action
 * @param {(values: Record<string, string>) => unknown} submit
 */
export function form(fields, action, submit) {
  const refusal = h("p.refusal", { role: "alert" });
  const send = h("button.button.primary", action);
  const element = h("form.stack", { onsubmit }, fields, refusal, send);

  async function onsubmit(/** @type {SubmitEvent} */ event) {
    event.preventDefault();
    if (send.ariaBusy) return;
    send.ariaBusy = "true";
    refusal.textContent = "";
    try {
      await submit(valuesOf(element));
    } catch (error) {
      if (element.isConnected) refusal.replaceChildren(explanation(error));
      else toast(explain(error));
    } finally {
      send.ariaBusy = null;
    }
  }
  return element;
}

export const valuesOf = (/** @type {HTMLFormElement} */ element) =>
  Object.fromEntries([...new FormData(element)].map(([name, value]) => [name, `${value}`]));

/** @type {(label: string, control: HTMLElement, hint?: string) => HTMLElement} */
export const field = (label, control, hint) =>
  h("label.field", h("span", label), control, hint && h("small", hint));

/** @type {(name: string, options: Options, chosen?: string | number) => HTMLSelectElement} */
export const select = (name, options, chosen) =>
  h(
    "select",
    { name },
    options.map(([value, label]) => h("option", { value, selected: `${value}` === `${chosen}` }, label)),
  );

/**
 * A few options side by side, of which one is chosen.
 * @type {(legend: string, name: string, options: Options, chosen?: string | number) => HTMLElement}
 */
export function choice(legend, name, options, chosen) {
  const index = Math.max(
    0,
    options.findIndex(([value]) => `${value}` === `${chosen}`),
  );
  const radios = options.map(([value, label], at) =>
    h("label", h("input", { type: "radio", name, value, checked: at === index }), h("span", label)),
  );
  return h("fieldset.field", h("legend", legend), h("div.segments", radios));
}
