/** Passing messages: some for everyone, some only for a screen reader. */
import { h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { copyText } from "../core/passing-on.js";

const t = phrases("frame/notices");

const shown = h("div.toasts", { role: "status" });
const spoken = h("div.spoken", { role: "log" });

export const notices = h("div", shown, spoken);

export function toast(/** @type {string} */ text) {
  const note = h("p.toast", text);
  shown.replaceChildren(note);
  setTimeout(() => note.remove(), 3000 + 50 * text.length);
}

export function announce(/** @type {string} */ text) {
  spoken.append(h("p", text));
  if (spoken.children.length > 8) spoken.firstChild?.remove();
}

export async function copyLink(/** @type {string} */ link) {
  toast((await copyText(link)) ? t("copied") : t("copy", { link }));
}
