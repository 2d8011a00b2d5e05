/** A table that scrolls by itself where the screen is too narrow for it. */
import { h } from "../core/dom.js";

/** @type {(label: string, headings: string[], rows: Child[][]) => HTMLElement} */
export const table = (label, headings, rows) =>
  h(
    "div.scroller",
    { role: "group", "aria-label": label, tabindex: 0 },
    h(
      "table",
      h(
        "thead",
        h(
          "tr",
          headings.map((heading) => h("th", { scope: "col" }, heading)),
        ),
      ),
      h(
        "tbody",
        rows.map((cells) =>
          h(
            "tr",
            cells.map((cell) => h("td", cell)),
          ),
        ),
      ),
    ),
  );
