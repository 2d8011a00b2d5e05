/** Warns of the first fault that an inspection finds, and offers the evidence. */
import { h, redraw } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { icon } from "../frame/icons.js";
import { evidenceButton } from "./downloads.js";
import { inWords } from "./wording.js";

const t = phrases("proof/alarm");

/** @type {(inspection: import("./inspection.js").Inspection, withDownload?: boolean) => HTMLElement} */
export function alarm(inspection, withDownload = true) {
  const element = h("div.alarm", { role: "alert" });

  function paint() {
    const [first] = inspection.faults;
    redraw(
      element,
      first ?? null,
      () =>
        first && [
          icon("warning"),
          h(
            "div",
            h("p", h("b", t("warning")), " ", inWords(first.claim, first.facts)),
            withDownload && evidenceButton(inspection),
          ),
        ],
    );
  }

  inspection.addEventListener("change", paint);
  paint();
  return element;
}
