/** Panels of which one shows at a time. */
import { h, set } from "../core/dom.js";

/** @typedef {{ name: string, label: Child, panel: HTMLElement, onopen?: () => unknown }} Tab */

/** @type {(label: string, all: Tab[]) => { element: HTMLElement, open(name: string): void, offer(names: string[]): void }} */
export function tabs(label, all) {
  let offered = all;
  let current = all[0];
  const buttons = new Map(
    all.map((tab) => {
      const [id, panel] = [`tab-${tab.name}`, `panel-${tab.name}`];
      set(tab.panel, { id: panel, role: "tabpanel", "aria-labelledby": id, tabindex: 0 });
      const onclick = () => open(tab.name);
      return [
        tab,
        h("button", { type: "button", role: "tab", id, "aria-controls": panel, onclick }, tab.label),
      ];
    }),
  );

  function open(/** @type {string} */ name) {
    current = offered.find((tab) => tab.name === name) ?? offered[0];
    paint();
    current.onopen?.();
  }

  function offer(/** @type {string[]} */ names) {
    offered = all.filter((tab) => names.includes(tab.name));
    if (!offered.includes(current)) current = offered[0];
    paint();
  }

  function paint() {
    for (const [tab, button] of buttons) {
      const isOpen = tab === current;
      set(button, { hidden: !offered.includes(tab), "aria-selected": isOpen, tabindex: isOpen ? 0 : -1 });
      tab.panel.hidden = !isOpen;
    }
  }

  function onkeydown(/** @type {KeyboardEvent} */ event) {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!step) return;
    event.preventDefault();
    open(offered[(offered.indexOf(current) + step + offered.length) % offered.length].name);
    buttons.get(current)?.focus();
  }

  paint();
  const list = h("div", { role: "tablist", "aria-label": label, onkeydown }, [...buttons.values()]);
  return {
    element: h(
      "section.tabs.card",
      list,
      all.map((tab) => tab.panel),
    ),
    open,
    offer,
  };
}
