/** Offers a page's link, and the code with which another site shows it. */
import { h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { copyText, sendLink } from "../core/passing-on.js";
import { everyone } from "../core/players.js";
import { button } from "../frame/button.js";
import { ask } from "../frame/dialog.js";
import { checkbox } from "../frame/fields.js";
import { field } from "../frame/form.js";
import { embedCode, linkedMove, linkTo } from "./addresses.js";

const t = phrases("sharing/dialog");

const EMBEDDED = /^\/(games|tournaments|leagues)\//;

/** @type {(path: string, title: string) => HTMLElement} */
export const shareButton = (path, title) => button(t("share"), () => share(path, title), { icon: "link" });

export function shareGameLink(/** @type {import("../game/live.js").LiveGame} */ game) {
  const onclick = () => share(game.path, everyone(game.view), linkedMove());
  return h("button.link", { type: "button", onclick }, t("share"));
}

/** @type {(path: string, title: string, move?: number | null) => Promise<unknown>} */
function share(path, title, move = null) {
  const link = h("input", { readonly: true, onfocus: ({ target }) => target.select() });
  const code = h("textarea.code", { readonly: true, rows: 4, onfocus: ({ target }) => target.select() });
  const outcome = h("p.outcome", { role: "status" });
  const atMove = move === null ? null : checkbox(t("atMove", { move }), "move", true);

  function fillIn() {
    const chosen = atMove?.querySelector(":checked") ? move : null;
    link.value = linkTo(path, chosen);
    code.value = embedCode(path, title, chosen);
    outcome.textContent = "";
  }

  /** @type {(source: HTMLInputElement | HTMLTextAreaElement, done: string) => Promise<void>} */
  async function copy(source, done) {
    outcome.textContent = (await copyText(source.value)) ? done : t("notCopied");
    source.select();
  }

  atMove?.addEventListener("change", fillIn);
  fillIn();
  return ask(t("share"), () => [
    atMove,
    field(t("link"), link),
    h(
      "div.acts",
      button(t("copyLink"), () => copy(link, t("linkCopied")), { look: "primary", icon: "link" }),
      "share" in navigator && button(t("send"), () => sendLink({ title, url: link.value })),
    ),
    EMBEDDED.test(path) && [
      field(t("code"), code, t("codeHint")),
      button(t("copyCode"), () => copy(code, t("codeCopied"))),
    ],
    outcome,
  ]);
}
