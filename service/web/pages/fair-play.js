/** /fair-play/{name}: for arbiters, one player's figures beside other players' and the bots'. */
import { get, tolerate } from "../core/api.js";
import { catalogue, dictionaryTitle, rulesetTitle } from "../core/catalogue.js";
import { fill, h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { nameOf, profilePath } from "../core/players.js";
import { measures } from "../fair-play/measures.js";
import { notFound } from "../frame/failure.js";

const t = phrases("pages/fair-play");

const ASK_AGAIN_MS = 3000;
const LIMITS = /** @type {const} */ (["cannotWhy", "cannotSeldom", "cannotMany", "cannotWhen", "cannotBots"]);

/** @type {(visit: Visit) => Promise<Page>} */
export async function page({ parts, signal }) {
  if (parts.length !== 1) throw notFound();
  /** @type {[Api["FairPlayEvidence"], unknown]} */
  const [first] = await Promise.all([get(`/players/${encodeURIComponent(parts[0])}/fair-play`), catalogue()]);
  const { player } = first;
  const [progress, figures] = [h("div.stack", { role: "status" }), h("div.rulesets")];

  function show(/** @type {Api["FairPlayEvidence"]} */ evidence) {
    fill(progress, uncounted(evidence));
    fill(figures, evidence.rulesets.map(section));
    if (evidence.uncounted.waiting + evidence.uncounted_others.waiting > 0)
      setTimeout(askAgain, ASK_AGAIN_MS);
  }
  async function askAgain() {
    if (signal.aborted) return;
    const evidence = !document.hidden && (await get(`/players/${player.id}/fair-play`).catch(tolerate));
    if (evidence) show(evidence);
    else setTimeout(askAgain, ASK_AGAIN_MS);
  }
  show(first);

  const title = t("title", { name: nameOf(player) });
  const content = h(
    "div.page.fair-play",
    h("h1", title),
    h("p", t("purpose")),
    h(
      "p.onward",
      h("a.button", { href: profilePath(player) }, t("profile")),
      h("a.button", { href: `/rulings/${player.id}` }, t("rulings")),
    ),
    progress,
    figures,
    h(
      "section.shelf",
      h("h2", t("cannot")),
      h(
        "ul.limits",
        LIMITS.map((limit) => h("li", t(limit))),
      ),
    ),
  );
  return { title, content };
}

function uncounted(/** @type {Api["FairPlayEvidence"]} */ { rulesets, uncounted, uncounted_others }) {
  const waiting = { own: uncounted.waiting, others: uncounted_others.waiting };
  const failed = { own: uncounted.failed, others: uncounted_others.failed };
  return [
    waiting.own + waiting.others > 0 && h("p.notice", t("waiting", waiting)),
    failed.own + failed.others > 0 && h("p.notice", t("failed", failed)),
    rulesets.length + waiting.own + failed.own === 0 && h("p.muted", t("none")),
  ];
}

function section(/** @type {Api["Comparison"]} */ comparison) {
  const { ruleset, dictionary, bots } = comparison;
  const sample = {
    dictionary: dictionaryTitle(dictionary),
    games: comparison.player.games,
    players: comparison.other_players,
    theirs: comparison.others.games,
  };
  return h(
    "section.shelf",
    h("h2", rulesetTitle(ruleset)),
    h(
      "p.muted",
      t("sample", sample),
      " ",
      bots.length ? t("bots", { games: bots[0].figures.games }) : t("noBots"),
    ),
    h("div.measures", measures(comparison)),
  );
}
