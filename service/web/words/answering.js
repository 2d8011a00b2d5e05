/** Puts a request for a word to whoever can allow it, one at a time. */
import { h, redraw } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { nameOf } from "../core/players.js";
import { button } from "../frame/button.js";
import { keepingFocus } from "../frame/focus.js";
import { afterPress } from "../frame/press.js";

const t = phrases("words/answering");

/** The second half of a double tap must not answer for the word that has taken the first one's place. */
const DOUBLE_TAP_MS = 600;

/** @type {(allow: () => unknown, decline: () => unknown) => Child} */
export const answers = (allow, decline) =>
  h("div.row", button(t("allow"), allow, { look: "primary" }), button(t("decline"), decline));

/** @type {() => (answer: () => unknown) => () => unknown} What it wraps ignores a press right after another's. */
export function onePerTap() {
  let pressedAt = -Infinity;
  return (answer) => () => {
    const isRepeat = performance.now() < pressedAt + DOUBLE_TAP_MS;
    pressedAt = performance.now();
    return isRepeat || answer();
  };
}

/** @type {(game: import("../game/live.js").LiveGame, requests: import("./requests.js").Requests) => HTMLElement} */
export function requestNote(game, requests) {
  const element = h("div.word-request", { role: "status" });
  const once = onePerTap();

  function paint() {
    const [first, ...more] = requests.found.requests.filter(
      ({ awaits_you, word }) => awaits_you && !game.isOver && !game.view.allowed_words?.includes(word),
    );
    keepingFocus(element, () =>
      redraw(element, [first, more.length], () => first && draw(first, more.length)),
    );
  }

  /** @type {(request: Api["WordRequest"], more: number) => HTMLElement} */
  function draw({ by, word, declined_by: declined }, more) {
    const says = [t("effect"), declined.length > 0 && t("declined"), more > 0 && t("more", { count: more })];
    return h(
      "div.note",
      h("p", h("b", t("asks", { by: nameOf(by), word })), " ", says.filter(Boolean).join(" ")),
      answers(
        once(() => requests.allow(word)),
        once(() => requests.decline(word)),
      ),
    );
  }

  for (const source of [game, requests]) source.addEventListener("change", () => afterPress().then(paint));
  return element;
}
