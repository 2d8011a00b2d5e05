/** Asks something in a modal dialog, which is a sheet at the foot of a phone. */
import { h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { session, suspended } from "../core/session.js";
import { button, iconButton } from "./button.js";

const t = phrases("frame/dialog");

/**
 * @param {string} title
 * @param {(answer: (value: Json) => void) => Child} draw
 * @param {AbortSignal} [signal] Dismisses it, when the question no longer stands.
 * @returns {Promise<Json>} The answer, or undefined if the dialog was dismissed.
 */
export function ask(title, draw, signal) {
  return new Promise((resolve) => {
    if (signal?.aborted) return resolve(undefined);
    const dismiss = () => answer(undefined);
    const dialog = h("dialog", { "aria-label": title, onclose: dismiss });
    const open = new AbortController();
    const whileOpen = { signal: open.signal };

    function answer(/** @type {unknown} */ value) {
      open.abort();
      dialog.close();
      dialog.remove();
      resolve(value);
    }
    const giveWayToBanner = () => suspended && dismiss();
    session.addEventListener("change", giveWayToBanner, whileOpen);
    signal?.addEventListener("abort", dismiss, whileOpen);
    addEventListener("popstate", dismiss, whileOpen);
    dialog.append(h("h2", title), h("div.stack", draw(answer)), iconButton("close", t("close"), dismiss));
    // A tap beside it closes it. The end of the drag that opened it must not, nor a stray tap while a text is written.
    if (!dialog.querySelector("textarea"))
      dialog.addEventListener("pointerdown", () => dialog.setAttribute("closedby", "any"));
    document.body.append(dialog);
    dialog.showModal();
  });
}

/** @type {(title: string, consequence: Child, yes: string, look?: "primary" | "danger", signal?: AbortSignal) => Promise<boolean>} */
export const confirmed = (title, consequence, yes, look, signal) =>
  ask(title, (answer) => [h("p", consequence), yesOrNo(yes, answer, look)], signal);

/** @type {(yes: string, answer: (isYes: boolean) => void, look?: "primary" | "danger") => HTMLElement} */
export const yesOrNo = (yes, answer, look = "primary") =>
  h(
    "div.row.ending",
    button(t("no"), () => answer(false)),
    button(yes, () => answer(true), { look }),
  );
