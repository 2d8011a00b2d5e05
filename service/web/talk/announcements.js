/** What the organisers of a tournament or league have announced, and their way to announce more. */
import { h, redraw } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { account } from "../core/session.js";
import { keepingFocus } from "../frame/focus.js";
import { fold } from "../frame/fold.js";
import { composer } from "./composer.js";
import { Conversation } from "./conversation.js";
import { earlierButton, hindrances, messageList } from "./messages.js";

const t = phrases("talk/announcements");

const SHOWN = 2;

/**
 * `follow` takes the visitor's own part in it, since what they may read changes with that.
 * @type {(path: string, signal: AbortSignal) => { element: HTMLElement, follow(own: unknown): void }}
 */
export function announcements(path, signal) {
  const conversation = new Conversation(`${path}/announcements`, SHOWN, signal);
  const [list, notes] = [h("div.stack"), h("div.stack")];
  const form = composer(conversation, "announcement");
  const writing = fold(t("write"), t("readers"), form);
  writing.toggleAttribute("open", Boolean(form.querySelector("textarea")?.value));
  const element = h(
    "section.card.padded.stack.announcements",
    { hidden: true },
    h("h2", t("title")),
    list,
    notes,
    writing,
  );
  let part = "null";

  function paint() {
    const { found } = conversation;
    if (!found) return;
    const { messages, next, barred, blocked } = found;
    const isWriter = barred !== "no_writer";
    element.hidden = !isWriter && messages.length === 0;
    writing.hidden = barred !== null;
    redraw(list, [messages, next], () => [messageList(conversation, messages), earlierButton(conversation)]);
    redraw(notes, [barred, blocked], () => isWriter && hindrances(found));
  }

  function follow(/** @type {unknown} */ own) {
    const before = part;
    part = JSON.stringify(own ?? null);
    if (account && part !== before) conversation.read();
  }

  conversation.addEventListener("change", () => keepingFocus(element, paint));
  conversation.markWhenSeen(list);
  return { element, follow };
}
