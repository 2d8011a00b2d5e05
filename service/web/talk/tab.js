/** The tab in which a game's players write to each other, and the marks that say that something is unread. */
import { h, redraw } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { nameOf } from "../core/players.js";
import { explain } from "../core/refusals.js";
import { account } from "../core/session.js";
import { button } from "../frame/button.js";
import { keepingFocus } from "../frame/focus.js";
import { icon } from "../frame/icons.js";
import { announce } from "../frame/notices.js";
import { randomHex } from "../proof/bytes.js";
import { composer } from "./composer.js";
import { Conversation } from "./conversation.js";
import { watchView } from "./in-view.js";
import { earlierButton, hindrances, messageList } from "./messages.js";

/** @typedef {import("../game/live.js").LiveGame} LiveGame */

const t = phrases("talk/tab");

const SHOWN = 50;
const IN_PLAY = /** @type {const} */ (["goodLuck", "niceMove", "thanks"]);
const AFTERWARDS = /** @type {const} */ (["goodGame", "wellPlayed", "thanks"]);

/** Whether the visitor has a seat, and someone who is not one of the server's bots has another. */
export const hasCompany = (/** @type {LiveGame} */ { seat, view }) =>
  seat >= 0 && view.seats.filter(({ player }) => player && !player.bot).length > 1;

/**
 * On a phone the tabs are below the screen, so `beacon` floats over the page while something is unread.
 * @type {(game: LiveGame, open: () => void) => { label: HTMLElement, panel: HTMLElement, beacon: HTMLElement }}
 */
export function talkTab(game, open) {
  const conversation = new Conversation(`${game.path}/messages`, SHOWN, game.signal);
  const [label, notes, quick] = [h("span.talk-label"), h("div.stack"), h("div.phrases")];
  const said = h("div.stack");
  const log = h("div.log", { role: "group", "aria-label": t("messages"), tabindex: 0 }, said);
  const writing = h("div.writing", composer(conversation, "message"), quick);
  const foot = h("div.heading");
  const panel = h("div.talk", log, notes, writing, foot);
  const beacon = h("button.beacon", { type: "button", onclick: reveal });
  let [isFollowing, isLabelInView] = [false, true];
  /** @type {number | undefined} The newest message when the log was last drawn. */
  let drawnTo;

  function reveal() {
    open();
    panel.focus({ preventScroll: true });
    panel.scrollIntoView({ block: "center" });
  }

  function follow() {
    if (!isFollowing && ["playing", "ended"].includes(game.view.status) && hasCompany(game)) {
      isFollowing = true;
      conversation.read();
    }
    paintPhrases();
  }

  function paintPhrases() {
    const offered = game.isOver ? AFTERWARDS : IN_PLAY;
    redraw(quick, offered, () => offered.map((phrase) => phraseButton(conversation, t(phrase))));
  }

  function paintMarks() {
    const count = conversation.found?.unread ?? 0;
    const [mark, words] = [h("span.badge.strong", { "aria-hidden": true }, count), t("unread", { count })];
    redraw(label, count, () => [t("talk"), count > 0 && [mark, h("span.spoken", `, ${words}`)]]);
    redraw(beacon, count, () => [icon("talk"), t("new", { count })]);
    beacon.setAttribute("aria-label", words);
    beacon.hidden = count === 0 || isLabelInView;
  }

  function paint() {
    const { found, failure } = conversation;
    paintMarks();
    writing.hidden = !found || found.barred !== null || found.muted;
    redraw(notes, [found?.barred, found?.blocked, found?.muted, found ? "" : failure?.code], () =>
      found
        ? [found.muted && h("p.notice", t("muted")), hindrances(found)]
        : failure && h("p.refusal", explain(failure)),
    );
    if (!found) return;
    redraw(foot, found.muted, () => [
      h("small", t("private")),
      button(t(found.muted ? "unmute" : "mute"), () => conversation.mute(!found.muted), { look: "quiet" }),
    ]);
    redraw(said, [found.messages, found.next], () => [
      earlierButton(conversation),
      messageList(conversation, found.messages.toReversed()) || h("p.muted", t("empty")),
    ]);
    greet(found);
  }

  /** Whoever comes to the page with something unread has probably come for that. */
  function greet(/** @type {Api["Conversation"]} */ { messages, unread }) {
    const since = drawnTo;
    drawnTo = Math.max(since ?? 0, conversation.newest);
    if (since === undefined && unread > 0) open();
    for (const { id, author, text } of messages.toReversed()) {
      if (since === undefined || id <= since) continue;
      if (author.id === account?.player.id) log.scrollTop = 0;
      else if (text) announce(t("says", { name: nameOf(author), text }));
    }
  }

  conversation.addEventListener("change", () => keepingFocus(panel, paint));
  conversation.markWhenSeen(log);
  watchView(label, game.signal, (isInView) => {
    isLabelInView = isInView;
    paintMarks();
  });
  game.addEventListener("change", follow);
  // The game's socket is quicker to connect again than the feed.
  game.addEventListener(
    "caught-up",
    () => (conversation.found || conversation.failure) && conversation.read(),
  );
  follow();
  paint();
  return { label, panel, beacon };
}

/** @type {(conversation: Conversation, text: string) => HTMLElement} A tap after a lost answer is a retry. */
function phraseButton(conversation, text) {
  let key = randomHex(16);
  return button(text, async () => {
    await conversation.send(text, key);
    key = randomHex(16);
  });
}
