/** Builds elements. A string always becomes text, never markup. */

/** @typedef {string | number | boolean | null | undefined | Facts | ((event: Json) => unknown)} Attribute */
/** @typedef {Record<string, Attribute>} Attributes */
/**
 * @template {string} Selector
 * @typedef {Selector extends `${infer Tag}.${string}` ? Tag : Selector} TagOf
 */

/**
 * `h("a.button", { href: "/" }, "Home")`. The attributes may be left out, and `onclick` adds a listener.
 * @template {string} Selector
 * @param {Selector} selector
 * @param {...(Attributes | Child)} parts
 * @returns {HTMLElementTagNameMap[TagOf<Selector> & keyof HTMLElementTagNameMap]}
 */
export function h(selector, ...parts) {
  return build("http://www.w3.org/1999/xhtml", selector, parts);
}

/** @type {(selector: string, ...parts: (Attributes | Child)[]) => SVGElement} */
export const svg = (selector, ...parts) => build("http://www.w3.org/2000/svg", selector, parts);

/** @type {(parent: Element, ...children: Child[]) => void} */
export const fill = (parent, ...children) => parent.replaceChildren(...nodes(children));

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Fills an element again only if its inputs have changed, so that focus and selection survive a repaint.
 * @param {Element} parent
 * @param {unknown} inputs
 * @param {() => Child} draw
 */
export function redraw(parent, inputs, draw) {
  const key = JSON.stringify(inputs);
  if (drawnFrom.get(parent) === key) return;
  drawnFrom.set(parent, key);
  fill(parent, draw());
}

/** @type {(element: HTMLElement | SVGElement, attributes: Attributes) => void} */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value === null || value === undefined) element.removeAttribute(name);
    else if (typeof value === "object") {
      for (const [property, chosen] of Object.entries(value))
        element.style.setProperty(property, `${chosen}`);
    } else if (typeof value === "boolean" && !name.startsWith("aria-")) element.toggleAttribute(name, value);
    else if (element.getAttribute(name) !== `${value}`) element.setAttribute(name, `${value}`);
  }
}

/** Whether a key press is meant for the page, and not for a field, a dialog or the browser. */
export function isForPage(/** @type {KeyboardEvent} */ event) {
  const shortcut = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
  const inField = event.target instanceof Element && event.target.closest("input, textarea, select, dialog");
  return !shortcut && !inField && !event.defaultPrevented;
}

/** @type {(namespace: string, selector: string, parts: Json[]) => Json} */
function build(namespace, selector, parts) {
  const [tag, ...classes] = selector.split(".");
  const element = /** @type {HTMLElement} */ (document.createElementNS(namespace, tag));
  if (classes.length) element.classList.add(...classes);
  if (parts[0]?.constructor === Object) set(element, parts.shift());
  fill(element, parts);
  return element;
}

/** @type {(child: Child) => (Node | string)[]} */
function nodes(child) {
  if (Array.isArray(child)) return child.flatMap(nodes);
  if (child === false || child === null || child === undefined) return [];
  return [child instanceof Node ? child : `${child}`];
}
