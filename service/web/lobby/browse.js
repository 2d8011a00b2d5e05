/** Every game on the server, a page at a time. */
import { catalogue } from "../core/catalogue.js";
import { h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { pills } from "../frame/navigation.js";
import { paged } from "../frame/paged.js";
import { lobbyPath } from "./address.js";
import { gameList } from "./game-list.js";

const t = phrases("lobby/browse");

const STATUSES = /** @type {const} */ (["playing", "ended", "open"]);

/** @type {(query: URLSearchParams) => Promise<Page>} */
export async function browse(query) {
  await catalogue();
  const status = STATUSES.find((each) => each === query.get("status")) ?? "playing";
  const player = query.get("player");
  const filter = (/** @type {string} */ status) => new URLSearchParams({ status, ...(player && { player }) });
  const entries = STATUSES.map((each) => ({ path: `/games?${filter(each)}`, label: t(each) }));
  const order = status === "ended" ? "ended" : "created";
  const content = h(
    "div.page.narrow",
    h("h1", t("title")),
    pills(t("title"), entries, STATUSES.indexOf(status)),
    await paged(`${lobbyPath()}?${filter(status)}&limit=30&order=${order}`, "games", gameList, t("none")),
  );
  return { title: t("title"), content };
}
