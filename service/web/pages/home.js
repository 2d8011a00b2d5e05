/** The home page: my games, the ways into a new one, and games to join or watch. */
import { blockedIds } from "../blocks/blocking.js";
import { get } from "../core/api.js";
import { catalogue } from "../core/catalogue.js";
import { h, redraw } from "../core/dom.js";
import { listOf, phrases } from "../core/language.js";
import { keepFresh } from "../core/refresh.js";
import { account, mySeat } from "../core/session.js";
import { button } from "../frame/button.js";
import { icon } from "../frame/icons.js";
import { shelf } from "../frame/shelf.js";
import { leaguesAwaiting, signUpReminders } from "../leagues/reminders.js";
import { declinable } from "../lobby/declining.js";
import { gameList, isInvited } from "../lobby/game-list.js";
import { newGame } from "../lobby/new-game.js";
import { showcase } from "../lobby/showcase.js";
import { keepListed } from "../offline/kept.js";
import { canCheckSignatures } from "../proof/notes.js";
import { hostOf, witnesses } from "../proof/witnesses.js";
import { pushOffer } from "../push/offer.js";
import { tournamentList } from "../tournaments/list.js";

const t = phrases("pages/home");

/** @type {(visit: Visit) => Promise<Page>} */
export async function page({ signal }) {
  const [own, others] = [h("div.shelves"), h("div.shelves")];

  async function refresh() {
    const mine = account && `player=${account.player.id}`;
    /** @type {(what: "games" | "tournaments", query: string | null) => Promise<Json[]>} */
    const list = async (what, query) => (query ? (await get(`/${what}?${query}`))[what] : []);
    const [open, live, playing, unstarted, ended, entering, running, announced, leagues] = await Promise.all([
      list("games", "status=open&limit=30"),
      list("games", "status=playing&limit=20"),
      list("games", mine && `${mine}&status=playing&limit=200`),
      list("games", mine && `${mine}&status=open&limit=200`),
      list("games", mine && `${mine}&status=ended&limit=5`),
      list("tournaments", mine && `${mine}&status=open`),
      list("tournaments", mine && `${mine}&status=playing`),
      list("tournaments", "status=open&limit=20"),
      leaguesAwaiting(),
    ]);
    const [awaiting, enrolling] = await withoutBlocked(unstarted, entering);
    const unfinished = [...playing, ...awaiting].sort(byUrgency);
    const entered = [...enrolling, ...running].filter(concernsMe).sort(invitationsFirst);
    const joinable = open.filter((game) => mySeat(game) < 0 && !game.invited.length).slice(0, 8);
    const watchable = live.filter((game) => mySeat(game) < 0).slice(0, 6);
    const enterable = announced
      .filter(({ id, invitation_only }) => !invitation_only && !entered.some((each) => each.id === id))
      .slice(0, 4);
    keepListed(playing.toSorted(byUrgency));
    const offer = button(t("offer"), () => newGame({ against: "anyone" }));
    redraw(own, [unfinished, entered, leagues, ended], () => [
      h(
        "div.column",
        unfinished.length > 0 &&
          shelf(
            t("mine"),
            declinable(
              gameList(unfinished),
              unfinished.map((game) => isInvited(game) && `/games/${game.id}`),
              refresh,
            ),
          ),
        pushOffer(playing),
        signUpReminders(leagues, refresh),
        entered.length > 0 &&
          shelf(
            t("entered"),
            declinable(
              tournamentList(entered, true),
              entered.map(({ id, part }) => part === "invited" && `/tournaments/${id}`),
              refresh,
            ),
            `/tournaments?${mine}`,
          ),
      ),
      ended.length > 0 && games(t("finished"), ended, null, `/games?${mine}&status=ended`),
    ]);
    redraw(others, [joinable, enterable, watchable], () => [
      h(
        "div.column",
        games(t("open"), joinable, [h("p", t("noneOpen")), offer], "/games?status=open"),
        enterable.length > 0 &&
          shelf(t("enterable"), tournamentList(enterable, false), "/tournaments?status=open"),
      ),
      games(t("live"), watchable, h("p", t("noneLive")), "/games"),
    ]);
  }

  const [offered, greeting] = await Promise.all([catalogue(), welcome(), refresh()]);
  keepFresh(refresh, signal);
  return { title: "", content: h("div.page.home", greeting, own, showcase(offered), others) };
}

/**
 * These lists are public, so they still hold the invitations that a block has taken away since.
 * @type {(open: ListedGame[], entering: ListedTournament[]) => Promise<[ListedGame[], ListedTournament[]]>}
 */
async function withoutBlocked(open, entering) {
  const invitesMe = (/** @type {ListedTournament} */ { part }) => part === "invited";
  /** @type {[Me | null, Set<string> | null]} */
  const [me, blocked] = await Promise.all([
    open.some(isInvited) ? get("/me") : null,
    entering.some(invitesMe) ? blockedIds() : null,
  ]);
  return [
    open.filter((game) => !isInvited(game) || me?.invitations.some(({ id }) => id === game.id)),
    entering.filter((tournament) => !(invitesMe(tournament) && blocked?.has(tournament.organiser.id))),
  ];
}

async function welcome() {
  if (account) {
    const start = button(t("newGame"), () => newGame(), { look: "primary", icon: "plus" });
    return h("div.heading", h("h1", t("hello", { name: account.player.name })), start);
  }
  const [canSign, known] = await Promise.all([canCheckSignatures, witnesses()]);
  return h(
    "div.hero",
    h("h1", t("title")),
    h("p.muted", t("lead")),
    h(
      "p.muted.limits",
      t(canSign ? "holds" : "unsigned"),
      " ",
      known && aboutWitnesses(known),
      " ",
      t("unproved"),
    ),
    h("a", { href: "/rules/proof" }, icon("shield"), t("proof")),
  );
}

/** One that has never signed the ledger, or does not sign it now, is not worth naming. */
function aboutWitnesses(/** @type {import("../proof/witnesses.js").Witness[]} */ known) {
  const hosts = known.filter(({ size, trouble }) => size && !trouble).map(hostOf);
  return hosts.length > 0 ? t("witnessed", { hosts: listOf(hosts), count: hosts.length }) : t("unwitnessed");
}

/** @type {(title: string, found: ListedGame[], empty?: Child, more?: string) => HTMLElement} */
const games = (title, found, empty, more) =>
  found.length ? shelf(title, gameList(found), more) : shelf(title, h("div.empty", empty));

const concernsMe = (/** @type {ListedTournament} */ { part, organiser }) =>
  part === "invited" || part === "active" || organiser.id === account?.player.id;

/** @type {(a: ListedTournament, b: ListedTournament) => number} */
const invitationsFirst = (a, b) => Number(b.part === "invited") - Number(a.part === "invited");

/** @type {(a: ListedGame, b: ListedGame) => number} My turns, then invitations, then the rest, each by deadline. */
function byUrgency(a, b) {
  const rank = (/** @type {ListedGame} */ game) =>
    [game.to_move === mySeat(game), isInvited(game), game.status === "playing", true].indexOf(true);
  return rank(a) - rank(b) || `${a.deadline}`.localeCompare(`${b.deadline}`);
}
