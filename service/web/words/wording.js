/** Says what has become of the words that were asked for in a game. */
import { h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { nameOf } from "../core/players.js";
import { moment } from "../core/time.js";

const t = phrases("words/wording");

export const allowedInWords = (/** @type {Api["AllowedWord"]} */ { role, by, word }) =>
  t(role, { by: nameOf(by), word });

/** @type {(request: Api["WordRequest"]) => string} */
export const answerInWords = ({ status, declined_by: declined }) =>
  status === "declined" ? t(declined.includes("arbiter") ? "arbiterNo" : "opponentNo") : t(status);

/** @type {(request: Api["WordRequest"]) => string} */
export const requestInWords = (request) =>
  `${t("asked", { by: nameOf(request.by), word: request.word })} ${answerInWords(request)}`;

/** @type {(found: Api["GameWords"]) => Child} Nothing, if there are none. */
export function wordList({ allowed, requests }) {
  const lines = [
    ...allowed.map((each) => [allowedInWords(each), each.at]),
    ...requests.filter(({ status }) => status !== "allowed").map((each) => [requestInWords(each), each.at]),
  ];
  const items = lines.map(([line, at]) => h("li", h("p", line), h("small", moment(at))));
  return items.length > 0 && [h("summary", t("all", { count: items.length })), h("ul.stack", items)];
}
