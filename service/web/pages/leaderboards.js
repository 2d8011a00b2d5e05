/** /leaderboards/{ruleset}: the people who have a rating, best first. With `?bots`, the bots' accounts too. */
import { catalogue, rulesetTitle } from "../core/catalogue.js";
import { h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { notFound } from "../frame/failure.js";
import { pills } from "../frame/navigation.js";
import { paged } from "../frame/paged.js";
import { table } from "../frame/table.js";
import { PROVISIONAL_NOTE, ratingFigure, reratingNotice } from "../players/rating.js";
import { rowName } from "../players/row-name.js";

const t = phrases("pages/leaderboards");

/** @type {(ruleset: string, bots: boolean) => string} */
const pathOf = (ruleset, bots) => `/leaderboards/${ruleset}${bots ? "?bots" : ""}`;

/** @type {(visit: Visit) => Promise<Page>} */
export async function page({ parts, query }) {
  const names = (await catalogue()).rulesets.map(({ name }) => name);
  const [chosen = names[0]] = parts;
  if (parts.length > 1 || !names.includes(chosen)) throw notFound();
  const ruleset = rulesetTitle(chosen);
  const bots = query.has("bots");

  function draw(/** @type {Leader[]} */ leaders, /** @type {Api["Leaderboard"][]} */ pages) {
    const rows = leaders.map((leader) => [
      leader.place,
      rowName(leader.player, `?ruleset=${chosen}`),
      ratingFigure(leader),
      leader.games,
    ]);
    return [
      reratingNotice(pages[0]),
      h("div.card.figures.ranked", table(ruleset, ["#", t("player"), t("rating"), t("games")], rows)),
      leaders.some(({ provisional }) => provisional) && h("small", PROVISIONAL_NOTE, " ", t("after")),
    ];
  }
  const entries = names.map((name) => ({ path: pathOf(name, bots), label: rulesetTitle(name) }));
  const none = t(bots ? "none" : "noPeople", { ruleset });
  const content = h(
    "div.page.narrow",
    h("h1", t("title")),
    pills(t("title"), entries, names.indexOf(chosen)),
    await paged(`/leaderboards/${chosen}?limit=50&bots=${bots}`, "players", draw, none),
    h("p", h("a", { href: pathOf(chosen, !bots) }, t(bots ? "withoutBots" : "withBots"))),
  );
  return { title: `${t("title")}: ${ruleset}`, content };
}
