/** /rules/{ruleset} explains a game, /rules/{ruleset}/{version} an earlier version, and /rules/proof the proofs. */
import { catalogue, dictionaryNamed, isLatest, rulesetTitle, rulesOf } from "../core/catalogue.js";
import { h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { notFound } from "../frame/failure.js";
import { pills } from "../frame/navigation.js";
import { chaptersOf, proofChapter } from "../rules/chapters.js";

const t = phrases("pages/rules");

const titleOf = (/** @type {string} */ name) => (name === "proof" ? t("proof") : rulesetTitle(name));

/** @type {(visit: Visit) => Promise<Page>} */
export async function page({ parts }) {
  const { rulesets } = await catalogue();
  const names = [...rulesets.map(({ name }) => name), "proof"];
  const [chosen = names[0], version] = parts;
  const rules = version
    ? await rulesOf(chosen, Number(version))
    : rulesets.find(({ name }) => name === chosen);
  if (parts.length > 2 || (!rules && parts.join("/") !== "proof")) throw notFound();
  const entries = names.map((name) => ({ path: `/rules/${name}`, label: titleOf(name) }));
  const content = h(
    "article.page.prose",
    pills(t("rules"), entries, names.indexOf(chosen)),
    h("h1", titleOf(chosen)),
    rules &&
      !isLatest(rules) &&
      h(
        "p.notice",
        t("earlier", { version: rules.rules }),
        " ",
        h("a", { href: `/rules/${chosen}` }, t("latest")),
      ),
    rules ? chaptersOf({ rules, kinds: dictionaryNamed(rules.dictionary)?.tiles ?? [] }) : proofChapter(),
  );
  return { title: `${t("rules")}: ${titleOf(chosen)}`, content };
}
