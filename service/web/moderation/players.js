/** Finds and lists players. What was asked for stands in the address, so that Back returns to it. */
import { fill, h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { nameOf } from "../core/players.js";
import { choice, field, form, valuesOf } from "../frame/form.js";
import { paged } from "../frame/paged.js";
import { accountPath } from "./parts.js";
import { standing } from "./standing.js";

const t = phrases("moderation/players");

/** @type {import("../frame/form.js").Options} */
const LISTS = [
  ["", t("all")],
  ["suspended", t("suspended")],
  ["moderators", t("moderators")],
];

/** @type {(query: URLSearchParams) => Promise<Child>} */
export async function playersTab(query) {
  const wanted = { name: query.get("name") ?? "", only: query.get("only") ?? "" };
  const name = h("input", { name: "name", type: "search", maxlength: 200, value: wanted.name });
  const lists = choice(t("which"), "only", LISTS, wanted.only);
  const results = h("div", await list(listPath(wanted)));
  const search = form([field(t("name"), name), lists], t("find"), async () => {
    // A form ignores a second sending, so what was changed meanwhile is asked for here.
    for (let shown = ""; shown !== listPath(valuesOf(search)); ) {
      shown = listPath(valuesOf(search));
      fill(results, await list(shown));
      if (search.isConnected) history.replaceState(null, "", shown);
    }
  });
  lists.addEventListener("change", () => search.requestSubmit());
  return [search, results];
}

const list = (/** @type {string} */ path) =>
  paged(path, "players", (found) => h("ul.list.card", found.map(row)), t("nobody"));

const listPath = (/** @type {Record<string, string>} */ wanted) =>
  `/moderation/players?${new URLSearchParams(wanted)}`;

function row(/** @type {Api["ModeratedAccount"]} */ account) {
  const link = h("a.cover", { href: accountPath(account.player) }, h("bdi", nameOf(account.player)));
  return h("li", h("div.about", link, standing(account)));
}
