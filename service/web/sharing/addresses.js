/** The addresses that are passed on: of a page, of a move, and of what another site may frame. */
import { h } from "../core/dom.js";
import { language } from "../core/language.js";
import { replaceAddress } from "../core/router.js";
import { SERVER } from "../core/server.js";

/** The move in this page's address. `#12` is read too, but a server never sees it and so cannot preview it. */
export function linkedMove() {
  const given = [location.hash.slice(1), new URLSearchParams(location.search).get("move") ?? ""];
  const move = given.find((text) => /^\d+$/.test(text));
  return move === undefined ? null : Number(move);
}

export function showInAddress(/** @type {number | null} */ move) {
  const address = new URL(location.href);
  if (move === null) address.searchParams.delete("move");
  else address.searchParams.set("move", `${move}`);
  replaceAddress(address.pathname + address.search);
}

/**
 * Its preview is in the sender's language. It takes nothing from this page's address, which may hold a secret.
 * @type {(path: string, move?: number | null) => string}
 */
export function linkTo(path, move = null) {
  const link = new URL(SERVER + path);
  if (move !== null) link.searchParams.set("move", `${move}`);
  if (language !== "en") link.searchParams.set("lang", language);
  return link.href;
}

/** @type {(path: string, title: string, move: number | null) => string} HTML, for another site's page. */
export function embedCode(path, title, move) {
  const frame = h("iframe", { src: linkTo(`/embed${path}`, move), title, width: 480, height: 680 });
  frame.style.cssText = "max-width: 100%; border: 0";
  return frame.outerHTML;
}
