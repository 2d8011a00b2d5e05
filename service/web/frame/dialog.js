/** Asks something in a modal dialog, which is a sheet at the foot of a phone. */
import { h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { session, suspended } from "../core/session.js";
import { button, iconButton } from "./button.js";

const t = phrases("frame/dialog");

/**
 * @param {string} title
 * @param {(answer: (value: Json) => void) => Child} draw
 * @returns {Promise<Json>} The answer, or undefined if the dialog was dismissed.
 */
export function ask(title, draw) {
  return new Promise((resolve) => {
    const dialog = h("dialog", { "aria-label": title, onclose: () => answer(undefined) });

    function answer(/** @type {unknown} */ value) {
      session.removeEventListener("change", giveWayToBanner);
      dialog.close();
      dialog.remove();
      resolve(value);
    }
    const giveWayToBanner = () => suspended && answer(undefined);
    session.addEventListener("change", giveWayToBanner);
    const close = iconButton("close", t("close"), () => answer(undefined));
    dialog.append(h("h2", title), h("div.stack", draw(answer)), close);
    // A stray tap beside it must not end the writing of a text.
    dialog.setAttribute("closedby", dialog.querySelector("textarea") ? "closerequest" : "any");
    addEventListener("popstate", () => dialog.close(), { once: true });
    document.body.append(dialog);
    dialog.showModal();
  });
}

/** @type {(title: string, consequence: string, yes: string, look?: "primary" | "danger") => Promise<boolean>} */
export const confirmed = (title, consequence, yes, look) =>
  ask(title, (answer) => [h("p", consequence), yesOrNo(yes, answer, look)]);

/** @type {(yes: string, answer: (isYes: boolean) => void, look?: "primary" | "danger") => HTMLElement} */
export const yesOrNo = (yes, answer, look = "primary") =>
  h(
    "div.row.ending",
    button(t("no"), () => answer(false)),
    button(yes, () => answer(true), { look }),
  );
