/** What the moderators' forms and lists share. */
import { post, tolerate } from "../core/api.js";
import { h } from "../core/dom.js";
import { phrases, readable } from "../core/language.js";
import { nameOf } from "../core/players.js";
import { SERVER } from "../core/server.js";
import { duration } from "../core/time.js";
import { button } from "../frame/button.js";
import { ask } from "../frame/dialog.js";
import { field, form } from "../frame/form.js";
import { copyLink } from "../frame/notices.js";
import { isErased } from "../frame/player-link.js";

const t = phrases("moderation/parts");

/** By id, since a name can change. The page and the API have the same path. */
export const accountPath = (/** @type {Person} */ { id }) => `/moderation/players/${id}`;

/** @type {(player: Person | null) => Child} Nobody stands for the operator, whom no player can imitate here. */
export function accountLink(player) {
  if (!player) return h("i", t("operator"));
  const name = h("bdi", nameOf(player));
  return isErased(player) ? name : h("a", { href: accountPath(player) }, name);
}

/** @type {(readers: "told" | "logged") => HTMLElement} */
export function reasonField(readers) {
  const reason = h("textarea", { name: "reason", rows: 3, required: true, maxlength: 2000, dir: "auto" });
  return field(t("reason"), reason, t(readers));
}

/**
 * @param {string} title
 * @param {Child} fields
 * @param {string} path
 * @param {(values: Record<string, string>) => unknown} [bodyOf]
 * @returns {Promise<Json>} The server's answer, or undefined if there was none.
 */
export async function askAndPost(title, fields, path, bodyOf = (values) => values) {
  /** @type {Promise<Json> | undefined} */
  let sent;
  await ask(title, (close) =>
    form(fields, title, (values) => {
      sent = post(path, bodyOf(values));
      return sent.then(close);
    }),
  );
  // Closing the dialog does not call back a request that is on its way.
  return sent?.catch(tolerate);
}

/** @type {(reason: string | null) => Child} An erased name may stand anywhere in it. */
export const reasonGiven = (reason) =>
  reason && h("p.given", { dir: "auto" }, reason.split(/(\(\w+\))/).map(readable));

/** @type {(place: HTMLElement, made: Api["HandedLink"], purpose: string) => void} */
export function showLink(place, { link, seconds }, purpose) {
  // A server that has not been told its address gives only a path.
  const { href } = new URL(link, SERVER);
  const copy = button(t("copy"), () => copyLink(href), { look: "primary", icon: "link" });
  const about = h("p", purpose, " ", t("once", { time: duration(seconds) }));
  place.replaceChildren(h("div.card.padded.stack", about, h("code.command", href), copy));
  copy.focus();
}
