/** The foot of every page: the lesser pages, and the other languages. */
import { h } from "../core/dom.js";
import { chooseLanguage, LANGUAGES, language } from "../core/language.js";
import { ENTRIES } from "./navigation.js";

export function footer() {
  const others = Object.entries(LANGUAGES).filter(([code]) => code !== language);
  return h(
    "footer.foot",
    ENTRIES.filter((entry) => !entry.top).map(({ path, label }) => h("a", { href: path }, label)),
    others.map(([code, name]) =>
      h("button.link", { type: "button", lang: code, onclick: () => chooseLanguage(code) }, name),
    ),
  );
}
