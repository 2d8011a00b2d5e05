/** /rulings/{name}: an arbiter rules on several games of one player, for one reason. */
import { get, Problem } from "../core/api.js";
import { catalogue } from "../core/catalogue.js";
import { h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { account } from "../core/session.js";
import { notFound } from "../frame/failure.js";
import { playerLink } from "../frame/player-link.js";
import { signInFirst } from "../frame/sign-in.js";
import { jointRulingForm } from "../rulings/form.js";
import { finishedGames, tournamentNames } from "../rulings/games.js";
import { GamePicker } from "../rulings/picker.js";

const t = phrases("pages/rulings");

/** @type {(visit: Visit) => Promise<Page>} */
export async function page({ parts }) {
  if (parts.length !== 1) throw notFound();
  if (!account) return signInFirst(t("title"));
  /** @type {[{ arbiters: Person[] }, Profile]} */
  const [{ arbiters }, { player }] = await Promise.all([
    get("/arbiters"),
    get(`/players/${encodeURIComponent(parts[0])}`),
  ]);
  if (!arbiters.some(({ id }) => id === account?.player.id))
    throw new Problem({ status: 403, code: "not_arbiter", detail: "" });
  const [games, names] = await Promise.all([finishedGames(player), tournamentNames(player), catalogue()]);
  const content = h(
    "div.page.narrow.rulings",
    h("div.title", h("h1", t("title")), h("p", t("of"), " ", playerLink(player))),
    games.length ? jointRulingForm(player, new GamePicker(player, games, names)) : h("p.empty", t("none")),
  );
  return { title: `${t("title")}: ${player.name}`, content };
}
