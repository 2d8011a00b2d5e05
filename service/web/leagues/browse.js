/** Every league on the server, after the visitor's own. */
import { catalogue } from "../core/catalogue.js";
import { h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { account } from "../core/session.js";
import { icon } from "../frame/icons.js";
import { paged } from "../frame/paged.js";
import { shelf } from "../frame/shelf.js";
import { leagueList } from "./list.js";

const t = phrases("leagues/browse");

/** @returns {Promise<Page>} */
export async function browse() {
  await catalogue();
  const [own, all] = await Promise.all([
    account && paged(`/leagues?player=${account.player.id}`, "leagues", leagueList, null),
    paged("/leagues?limit=30", "leagues", leagueList, t("none")),
  ]);
  const found = h("a.button.primary", { href: "/leagues/new" }, icon("plus"), t("create"));
  const content = h(
    "div.page.narrow",
    h("div.heading", h("h1", t("title")), found),
    h("p.muted", t("lead")),
    own?.querySelector("li") ? [shelf(t("mine"), own), shelf(t("all"), all)] : all,
  );
  return { title: t("title"), content };
}
