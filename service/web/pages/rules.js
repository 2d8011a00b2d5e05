/** /rules/{ruleset} explains a game, and /rules/proof how results are proved. */
import { catalogue, rulesetTitle } from "../core/catalogue.js";
import { h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { notFound } from "../frame/failure.js";
import { pills } from "../frame/navigation.js";
import { CHAPTERS, proofChapter } from "../rules/chapters.js";

const t = phrases("pages/rules");

const titleOf = (/** @type {string} */ name) => (name === "proof" ? t("proof") : rulesetTitle(name));

/** @type {(visit: Visit) => Promise<Page>} */
export async function page({ parts }) {
  const { rulesets, dictionaries } = await catalogue();
  const names = [...rulesets.map(({ name }) => name).filter((name) => name in CHAPTERS), "proof"];
  const [chosen = names[0]] = parts;
  if (!names.includes(chosen) || parts.length > 1) throw notFound();
  const rules = rulesets.find(({ name }) => name === chosen);
  const kinds = dictionaries.find(({ name }) => name === rules?.dictionary)?.tiles ?? [];
  const entries = names.map((name) => ({ path: `/rules/${name}`, label: titleOf(name) }));
  const content = h(
    "article.page.prose",
    pills(t("rules"), entries, names.indexOf(chosen)),
    h("h1", titleOf(chosen)),
    rules ? CHAPTERS[chosen]({ rules, kinds }) : proofChapter(),
  );
  return { title: `${t("rules")}: ${titleOf(chosen)}`, content };
}
