/** One dictionary's most wanted words, of which an arbiter picks those for the operator to add. */
import { dictionaryTitle } from "../core/catalogue.js";
import { h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { save } from "../core/save.js";
import { button } from "../frame/button.js";
import { table } from "../frame/table.js";

const t = phrases("words/most-asked");

/** @type {(dictionary: string, words: Api["AskedWord"][]) => HTMLElement} */
export function mostAsked(dictionary, words) {
  /** @type {Set<string>} */
  const chosen = new Set();
  const file = `${dictionary}-add.txt`;
  const text = () => [...chosen].map((word) => `${word}\n`).join("");
  const download = button(t("save"), () => save(file, new Blob([text()], { type: "text/plain" })), {
    icon: "download",
  });
  download.disabled = true;

  function pick(/** @type {Api["AskedWord"]} */ { word, reason }) {
    function onchange() {
      if (!chosen.delete(word)) chosen.add(word);
      download.disabled = chosen.size === 0;
    }
    const name = h("span", h("b", word.toUpperCase()), reason && h("small", { lang: "en" }, reason));
    return h("label.tick", h("input", { type: "checkbox", onchange }), name);
  }

  return h(
    "section.shelf.most-asked",
    h("h2", t("title", { dictionary: dictionaryTitle(dictionary) })),
    table(
      dictionaryTitle(dictionary),
      [t("word"), t("players"), t("games"), t("allowed")],
      words.map((each) => [pick(each), each.players, each.games, each.allowed]),
    ),
    h("div.row", download),
    h("p.muted", t("how")),
    h("code", `vortejo words amend ${dictionary} --add ${file}`),
  );
}
