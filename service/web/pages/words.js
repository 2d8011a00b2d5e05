/** /words/{dictionary}: looks a word up, and lists what the operator has added or removed. */
import { get } from "../core/api.js";
import { catalogue, dictionaryTitle } from "../core/catalogue.js";
import { fill, h } from "../core/dom.js";
import { dateLocale, phrases } from "../core/language.js";
import { moment } from "../core/time.js";
import { notFound } from "../frame/failure.js";
import { field, form } from "../frame/form.js";
import { pills } from "../frame/navigation.js";
import { paged } from "../frame/paged.js";

const t = phrases("pages/words");

/** @type {(visit: Visit) => Promise<Page>} */
export async function page({ parts }) {
  // An amendment changes it.
  const { rulesets, dictionaries } = await catalogue({ afresh: true });
  const [name = rulesets[0].dictionary, ...rest] = parts;
  const chosen = dictionaries.find((each) => each.name === name);
  if (!chosen || rest.length) throw notFound();
  const path = `/dictionaries/${encodeURIComponent(name)}`;
  const entries = dictionaries.map((each) => ({
    path: `/words/${encodeURIComponent(each.name)}`,
    label: labelOf(each.name, dictionaries),
  }));
  const list = (/** @type {Api["AmendedWord"][]} */ words) => h("ul.list.card", words.map(row));
  const content = h(
    "div.page.narrow.words",
    h("h1", t("title")),
    pills(t("dictionaries"), entries, dictionaries.indexOf(chosen)),
    lookUp(path),
    h(
      "section.shelf",
      h("h2", t("amendments")),
      h("p.muted", t("pinned")),
      await paged(`${path}/amendments?limit=50`, "words", list, t("unamended")),
    ),
    h("p.muted", t("list", { words: chosen.words.toLocaleString(dateLocale) }), " ", h("code", chosen.hash)),
  );
  return { title: `${t("title")}: ${dictionaryTitle(name)}`, content };
}

/** @type {(name: string, all: { name: string }[]) => string} Two dictionaries may have one title. */
function labelOf(name, all) {
  const title = dictionaryTitle(name);
  return all.filter((each) => dictionaryTitle(each.name) === title).length > 1 ? `${title} (${name})` : title;
}

function lookUp(/** @type {string} */ path) {
  const answer = h("p", { role: "status" });
  const plain = { autocapitalize: "none", autocomplete: "off", spellcheck: "false" };
  // An address cannot end in dots or spaces alone.
  const input = h("input", { name: "word", required: true, maxlength: 64, pattern: ".*[^.\\s].*", ...plain });

  async function submit(/** @type {Record<string, string>} */ values) {
    fill(answer);
    /** @type {Api["Lookup"]} */
    const { word, valid, gloss, reason } = await get(`${path}/words/${encodeURIComponent(values.word)}`);
    const verdict = t(valid ? "valid" : "invalid", { word: word.toUpperCase() });
    fill(answer, h("b", verdict), " ", h("span", { lang: "en" }, gloss ?? reason));
  }
  return h("div.stack", form(field(t("word"), input), t("lookUp"), submit), answer);
}

function row(/** @type {Api["AmendedWord"]} */ { word, added, forms, gloss, reason, amendment, at }) {
  const others = forms.filter((each) => each !== word);
  return h(
    "li",
    h(
      "div.about",
      h("b", word.toUpperCase()),
      gloss && h("p", { dir: "auto" }, gloss),
      reason && h("p.muted", { dir: "auto" }, reason),
      others.length > 0 &&
        h("details", h("summary", t("forms", { count: others.length })), h("small", others.join(", "))),
      h("small", t("amendment", { number: amendment, when: moment(at) })),
    ),
    h("span.badge", t(added ? "added" : "removed")),
  );
}
