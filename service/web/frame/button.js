/** Buttons that wait for their work, and report its refusal. */
import { h } from "../core/dom.js";
import { explain } from "../core/refusals.js";
import { icon } from "./icons.js";
import { toast } from "./notices.js";

/**
 * @param {Child} label
 * @param {() => unknown} work A second press is ignored until it has finished.
 * @param {{ look?: "primary" | "danger" | "quiet" | "tool", icon?: import("./icons.js").IconName }} [style]
 */
export function button(label, work, style = {}) {
  const element = h(
    "button.button",
    { type: "button", onclick },
    style.icon && icon(style.icon),
    h("span", label),
  );
  if (style.look) element.classList.add(style.look);

  async function onclick() {
    if (element.ariaBusy) return;
    element.ariaBusy = "true";
    try {
      await work();
    } catch (error) {
      toast(explain(error));
    } finally {
      element.ariaBusy = null;
    }
  }
  return element;
}

/** @type {(name: import("./icons.js").IconName, label: string, onclick: () => unknown) => HTMLButtonElement} */
export const iconButton = (name, label, onclick) =>
  h("button.button.quiet.round", { type: "button", "aria-label": label, title: label, onclick }, icon(name));
