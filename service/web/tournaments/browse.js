/** Every tournament on the server, a page at a time. */
import { catalogue } from "../core/catalogue.js";
import { h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { account } from "../core/session.js";
import { icon } from "../frame/icons.js";
import { pills } from "../frame/navigation.js";
import { paged } from "../frame/paged.js";
import { tournamentList } from "./list.js";

const t = phrases("tournaments/browse");

const STATUSES = /** @type {const} */ (["open", "playing", "ended"]);

/** @type {(query: URLSearchParams) => Promise<Page>} */
export async function browse(query) {
  await catalogue();
  const [status, player] = [STATUSES.find((each) => each === query.get("status")), query.get("player")];
  const filter = `${new URLSearchParams(player ? { player } : status && { status })}`;
  const filters = [
    ["", t("all")],
    ...(account ? [[`player=${account.player.id}`, t("mine")]] : []),
    ...STATUSES.map((each) => [`status=${each}`, t(each)]),
  ];
  const entries = filters.map(([each, label]) => ({ path: `/tournaments${each && "?"}${each}`, label }));
  const draw = (/** @type {ListedTournament[]} */ found) =>
    tournamentList(found, player === account?.player.id);
  const organise = h("a.button.primary", { href: "/tournaments/new" }, icon("plus"), t("organise"));
  const content = h(
    "div.page.narrow",
    h("div.heading", h("h1", t("title")), organise),
    h("p.muted", t("seasons"), " ", h("a", { href: "/leagues" }, t("leagues"))),
    pills(
      t("title"),
      entries,
      filters.findIndex(([each]) => each === filter),
    ),
    await paged(`/tournaments?limit=30${filter && "&"}${filter}`, "tournaments", draw, t("none")),
  );
  return { title: t("title"), content };
}
