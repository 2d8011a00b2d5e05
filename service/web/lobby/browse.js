/** Every game on the server, a page at a time. */
import { get } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { button } from "../frame/button.js";
import { gameList } from "./game-list.js";

const t = phrases({
  title: ["Games", "Ludoj"],
  playing: ["Being played", "Ludataj"],
  ended: ["Finished", "Finitaj"],
  open: ["Open", "Malfermaj"],
  none: ["There are no such games yet.", "Ankoraŭ ne estas tiaj ludoj."],
  more: ["Show more", "Montri pliajn"],
});

const STATUSES = /** @type {const} */ (["playing", "ended", "open"]);

/** @type {(query: URLSearchParams) => Promise<Page>} */
export async function browse(query) {
  const status = STATUSES.find((each) => each === query.get("status")) ?? "playing";
  const player = query.get("player");
  const filter = (/** @type {string} */ status) => new URLSearchParams({ status, ...(player && { player }) });
  const list = h("div.stack");
  /** @type {ListedGame[]} */
  const games = [];

  async function extend(after = "") {
    const found = await get(`/games?${filter(status)}&limit=30&after=${after}`);
    games.push(...found.games);
    fill(
      list,
      games.length ? gameList(games) : h("p.empty", t("none")),
      found.next && button(t("more"), () => extend(found.next)),
    );
  }

  await extend();
  const kinds = STATUSES.map((each) =>
    h("a", { href: `/games?${filter(each)}`, "aria-current": each === status ? "page" : null }, t(each)),
  );
  return {
    title: t("title"),
    content: h(
      "div.page.narrow",
      h("h1", t("title")),
      h("nav.pills", { "aria-label": t("title") }, kinds),
      list,
    ),
  };
}
