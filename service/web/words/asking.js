/** Lets a player ask for a word that has been refused, after saying what that costs. */
import { h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { ask } from "../frame/dialog.js";
import { form } from "../frame/form.js";
import { answerInWords } from "./wording.js";

/** @typedef {import("./requests.js").Requests} Requests */

const t = phrases("words/asking");

/** @type {(requests: Requests, word: string) => Child} To stand beside the word's refusal. */
export function offerToAsk(requests, word) {
  const mine = requests.mine(word);
  const { left, allowers, requests: all } = requests.found;
  if (mine) return h("span.asked", t("asked"), " ", answerInWords(mine, allowers));
  if (left === 0) return all.length > 0 && h("span.asked", t("noneLeft"));
  return h("button.link", { type: "button", onclick: () => askFor(requests, word) }, t("offer"));
}

/** @type {(requests: Requests, word: string) => Promise<unknown>} */
function askFor(requests, word) {
  const { allowers, left } = requests.found;
  const who = allowers.length > 1 ? "either" : (allowers[0] ?? "nobody");
  const facts = [h("p", h("b", t("warning"))), h("p", t(who)), h("p.muted", t("left", { count: left }))];
  return ask(t("title", { word }), (close) =>
    form(facts, t("send"), async () => {
      await requests.ask(word);
      close(null);
    }),
  );
}
