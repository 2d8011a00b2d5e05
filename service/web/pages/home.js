/** The home page: my games, the ways into a new one, and games to join or watch. */
import { get, tolerate } from "../core/api.js";
import { catalogue } from "../core/catalogue.js";
import { h, redraw } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { account, mySeat } from "../core/session.js";
import { me, waiting } from "../core/waiting.js";
import { button } from "../frame/button.js";
import { icon } from "../frame/icons.js";
import { gameList, isInvited } from "../lobby/game-list.js";
import { newGame } from "../lobby/new-game.js";
import { showcase } from "../lobby/showcase.js";

const t = phrases({
  title: ["A quiet place for word games", "Trankvila loko por vortludoj"],
  lead: [
    "Play a friend or a bot, in a minute or over a week. Every deal is sealed and every move is signed, so anyone can check the result.",
    "Ludu kun amiko aŭ roboto, dum minuto aŭ dum semajno. Ĉiu disdono estas sigelita kaj ĉiu movo subskribita, do ĉiu povas kontroli la rezulton.",
  ],
  proof: ["How the proof works", "Kiel funkcias la pruvo"],
  hello: ["Hello, {name}", "Saluton, {name}"],
  newGame: ["New game", "Nova ludo"],
  mine: ["Your games", "Viaj ludoj"],
  finished: ["Your finished games", "Viaj finitaj ludoj"],
  open: ["Open games", "Malfermaj ludoj"],
  noneOpen: ["Nobody is waiting for an opponent just now.", "Nun neniu atendas kontraŭulon."],
  offer: ["Offer a game", "Proponi ludon"],
  live: ["Being played now", "Nun ludataj"],
  noneLive: ["No other game is under way.", "Neniu alia ludo okazas."],
  all: ["See all", "Vidi ĉiujn"],
});

const REFRESH_MS = 10_000;

/** @type {(visit: Visit) => Promise<Page>} */
export async function page({ signal }) {
  const [own, others] = [h("div.shelves"), h("div.shelves")];

  async function refresh() {
    const mine = account && `player=${account.player.id}`;
    const queries = ["status=open&limit=30", "status=playing&limit=20"];
    if (mine)
      queries.push(
        `${mine}&status=playing&limit=200`,
        `${mine}&status=open&limit=200`,
        `${mine}&status=ended&limit=5`,
      );
    /** @type {ListedGame[][]} */
    const lists = await Promise.all(queries.map(async (query) => (await get(`/games?${query}`)).games));
    const [open, live, playing = [], unstarted = [], ended = []] = lists;
    const unfinished = [...playing, ...unstarted].sort(byUrgency);
    const joinable = open.filter((game) => mySeat(game) < 0 && !game.invited.length).slice(0, 8);
    const watchable = live.filter((game) => mySeat(game) < 0).slice(0, 6);
    const offer = button(t("offer"), () => newGame({ against: "anyone" }));
    redraw(own, [unfinished, ended], () => [
      unfinished.length > 0 && shelf(t("mine"), unfinished),
      ended.length > 0 && shelf(t("finished"), ended, null, `/games?${mine}&status=ended`),
    ]);
    redraw(others, [joinable, watchable], () => [
      shelf(t("open"), joinable, [h("p", t("noneOpen")), offer], "/games?status=open"),
      shelf(t("live"), watchable, h("p", t("noneLive")), "/games"),
    ]);
  }

  const [offered] = await Promise.all([catalogue(), refresh()]);
  const again = () => !document.hidden && refresh().catch(tolerate);
  const timer = setInterval(() => (signal.aborted ? clearInterval(timer) : again()), REFRESH_MS);
  waiting.addEventListener("change", () => me && again(), { signal });
  return { title: "", content: h("div.page.home", welcome(), own, showcase(offered), others) };
}

function welcome() {
  if (account) {
    const start = button(t("newGame"), () => newGame(), { look: "primary", icon: "plus" });
    return h("div.heading", h("h1", t("hello", { name: account.player.name })), start);
  }
  return h(
    "div.hero",
    h("h1", t("title")),
    h("p.muted", t("lead")),
    h("a", { href: "/rules/proof" }, icon("shield"), t("proof")),
  );
}

/** @type {(title: string, games: ListedGame[], empty?: Child, more?: string) => HTMLElement} */
function shelf(title, games, empty, more) {
  const all =
    more && games.length > 0 && h("a", { href: more, "aria-label": `${t("all")}: ${title}` }, t("all"));
  return h(
    "section.shelf",
    h("div.heading", h("h2", title), all),
    games.length ? gameList(games) : h("div.empty", empty),
  );
}

/** @type {(a: ListedGame, b: ListedGame) => number} My turns, then invitations, then the rest, each by deadline. */
function byUrgency(a, b) {
  const rank = (/** @type {ListedGame} */ game) =>
    [game.to_move === mySeat(game), isInvited(game), game.status === "playing", true].indexOf(true);
  return rank(a) - rank(b) || `${a.deadline}`.localeCompare(`${b.deadline}`);
}
