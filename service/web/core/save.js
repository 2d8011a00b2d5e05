/** Hands a file to the browser to save. */
import { h } from "./dom.js";

/** @type {(name: string, content: Blob) => void} */
export function save(name, content) {
  const href = URL.createObjectURL(content);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
