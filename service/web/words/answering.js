/** Puts a request for a word to whoever can allow it, one at a time. */
import { h, redraw } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { nameOf } from "../core/players.js";
import { button } from "../frame/button.js";
import { keepingFocus } from "../frame/focus.js";
import { toast } from "../frame/notices.js";
import { afterPress } from "../frame/press.js";

const t = phrases("words/answering");

/** A tap that was meant for what stood there before, or the second half of a double tap, must not answer. */
const UNREADY_MS = 1000;

/** @type {(allow: () => unknown, decline: () => unknown) => Child} */
export function answers(allow, decline) {
  const buttons = [button(t("allow"), allow, { look: "primary" }), button(t("decline"), decline)];
  for (const each of buttons) {
    each.disabled = true;
    setTimeout(() => afterPress().then(() => each.removeAttribute("disabled")), UNREADY_MS);
  }
  return h("div.row", buttons);
}

/** @type {(game: import("../game/live.js").LiveGame, requests: import("./requests.js").Requests) => HTMLElement} */
export function requestNote(game, requests) {
  const element = h("div.word-request", { role: "status" });
  /** @type {string | undefined} */
  let told;

  function paint() {
    const waiting = requests.found.requests.filter(
      ({ awaits_you, word }) => awaits_you && !game.isOver && !game.view.allowed_words?.includes(word),
    );
    const [first] = waiting;
    const more = new Set(waiting.map(({ word }) => word)).size - 1;
    // In the visitor's own turn it stands below the hand, which on a phone is out of sight.
    const isMyTurn = game.isPlaying && game.view.to_move === game.seat;
    if (first && isMyTurn && first.word !== told)
      toast(t("asks", { by: nameOf(first.by), word: first.word }));
    told = first?.word;
    keepingFocus(element, () => redraw(element, [first, more, isMyTurn], () => first && draw(first, more)));
  }

  /** @type {(request: Api["WordRequest"], more: number) => HTMLElement} */
  function draw({ by, word, declined_by: declined }, more) {
    const says = [t("effect"), declined.length > 0 && t("declined"), more > 0 && t("more", { count: more })];
    return h(
      "div.note",
      h("p", h("b", t("asks", { by: nameOf(by), word })), " ", says.filter(Boolean).join(" ")),
      answers(
        () => requests.allow(word),
        () => requests.decline(word),
      ),
    );
  }

  for (const source of [game, requests]) source.addEventListener("change", () => afterPress().then(paint));
  return element;
}
