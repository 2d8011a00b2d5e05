/** Draws messages and announcements, each with the way to erase or report it. */
import { h } from "../core/dom.js";
import { listOf, phrases } from "../core/language.js";
import { nameOf } from "../core/players.js";
import { explain } from "../core/refusals.js";
import { account } from "../core/session.js";
import { moment } from "../core/time.js";
import { button, iconButton } from "../frame/button.js";
import { confirmed } from "../frame/dialog.js";
import { toast } from "../frame/notices.js";
import { playerLink } from "../frame/player-link.js";
import { report } from "../reports/button.js";

/** @typedef {import("./conversation.js").Conversation} Conversation */

const t = phrases("talk/messages");

/** @type {(conversation: Conversation, messages: Api["Message"][]) => Child} */
export const messageList = (conversation, messages) =>
  messages.length > 0 &&
  h(
    "ol.messages",
    messages.map((message) => row(conversation, message)),
  );

export const earlierButton = (/** @type {Conversation} */ conversation) =>
  conversation.found?.next && button(t("earlier"), () => conversation.readEarlier(), { look: "quiet" });

/** What keeps the visitor from writing, or from being read. */
export function hindrances(/** @type {Api["Conversation"]} */ { barred, blocked }) {
  const names = listOf(blocked.map(nameOf));
  return [
    barred === "muted" && h("p.notice", t("muted")),
    names ? h("p.notice", t("blocked", { names })) : barred === "alone" && h("p.muted", t("alone")),
  ];
}

/** @type {(conversation: Conversation, message: Api["Message"]) => HTMLElement} */
function row(conversation, { id, at, author, text }) {
  const isOwn = author.id === account?.player.id;

  async function erase() {
    if (await confirmed(t("eraseTitle"), t("eraseEffect"), t("erase"), "danger"))
      await conversation.erase(id).catch((error) => toast(explain(error)));
  }
  const act = isOwn
    ? iconButton("close", t("erase"), erase)
    : iconButton("flag", t("report"), () => report({ message: id }));
  return h(
    "li",
    { "data-own": isOwn },
    h("small", playerLink(author), " · ", h("time", { datetime: at }, moment(at))),
    text === null ? h("p.muted", h("i", t("removed"))) : [h("p.said", { dir: "auto" }, text), act],
  );
}
