/** Says what has become of the words that were asked for in a game. */
import { h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { nameOf } from "../core/players.js";
import { moment } from "../core/time.js";
import { button } from "../frame/button.js";

const t = phrases("words/wording");

export const allowedInWords = (/** @type {Api["AllowedWord"]} */ { role, by, word }) =>
  t(role, { by: nameOf(by), word });

/** @type {(request: Api["WordRequest"], allowers?: string[]) => string} `allowers` are known for the visitor's own. */
export function answerInWords({ status, declined_by: declined }, allowers) {
  if (status === "declined") return t(declined.includes("arbiter") ? "arbiterNo" : "opponentNo");
  return t(status === "waiting" && allowers?.length === 0 ? "nobody" : status);
}

/** @type {(request: Api["WordRequest"]) => string} */
export const requestInWords = (request) =>
  `${t("asked", { by: nameOf(request.by), word: request.word })} ${answerInWords(request)}`;

/** @type {(found: Api["GameWords"], allow: (word: string) => unknown) => Child} Nothing, if there are none. */
export function wordList({ allowed, requests }, allow) {
  /** @type {(line: string, at: string, more?: Child) => HTMLElement} */
  const item = (line, at, more) => h("li", h("p", line), h("small", moment(at)), more);
  const afterAll = (/** @type {Api["WordRequest"]} */ { word, may_allow, awaits_you }) =>
    may_allow &&
    !awaits_you &&
    h(
      "div.row",
      button(t("afterAll", { word }), () => allow(word)),
    );
  const items = [
    ...allowed.map((each) => item(allowedInWords(each), each.at)),
    ...requests
      .filter(({ status }) => status !== "allowed")
      .map((each) => item(requestInWords(each), each.at, afterAll(each))),
  ];
  return items.length > 0 && [h("summary", t("all", { count: items.length })), h("ul.stack", items)];
}
