/** Hands a text to the clipboard, or a link to the device's own sheet for sending it. */
import { h } from "./dom.js";

/** @returns {Promise<boolean>} Whether the browser copied it. */
export async function copyText(/** @type {string} */ text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return copyByCommand(text);
  }
}

/** It rejects when the player closes the sheet, which is no fault. */
export const sendLink = (/** @type {ShareData} */ link) => navigator.share(link).catch(() => {});

/** The only way to the clipboard on a page that came over plain HTTP. */
function copyByCommand(/** @type {string} */ text) {
  const focused = document.activeElement;
  const field = h("input.spoken", { value: text, readonly: true, style: { position: "fixed" } });
  (document.querySelector("dialog") ?? document.body).append(field);
  field.select();
  const isCopied = document.execCommand("copy");
  field.remove();
  if (focused instanceof HTMLElement) focused.focus();
  return isCopied;
}
