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
import { lobbyPath } from "../lobby/address.js";
import { declinable } from "../lobby/declining.js";
import { gameList, hasLeft, isInvited } from "../lobby/game-list.js";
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
    const [open, live, playing, unstarted, ended, entering, running, announced, leagues] = await Promise.all([
      findGames("status=open&limit=30"),
      findGames("status=playing&limit=20"),
      findGames(mine && `${mine}&status=playing&limit=200`),
      findGames(mine && `${mine}&status=open&limit=200`),
      findGames(mine && `${mine}&status=ended&order=ended&limit=5`),
      findTournaments(mine && `${mine}&status=open`).then(withoutBlocked),
      findTournaments(mine && `${mine}&status=playing`),
      findTournaments("status=open&limit=20"),
      leaguesAwaiting(),
    ]);
    const unfinished = [...playing, ...unstarted].sort(byUrgency);
    const entered = [...entering, ...running].filter(concernsMe).sort(invitationsFirst);
    const joinable = open.filter(isOnOffer).slice(0, 8);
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

/** @type {(query: string | null) => Promise<ListedGame[]>} */
const findGames = async (query) => (query ? (await get(`${lobbyPath()}?${query}`)).games : []);

/** @type {(query: string | null) => Promise<ListedTournament[]>} */
const findTournaments = async (query) => (query ? (await get(`/tournaments?${query}`)).tournaments : []);

/** The list is public, so it still holds the invitations that a block has taken away since. */
async function withoutBlocked(/** @type {ListedTournament[]} */ entering) {
  const invitesMe = (/** @type {ListedTournament} */ { part }) => part === "invited";
  const blocked = entering.some(invitesMe) ? await blockedIds() : null;
  return entering.filter((tournament) => !(invitesMe(tournament) && blocked?.has(tournament.organiser.id)));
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

/** The visitor's own games and invitations have their own shelf. */
const isOnOffer = (/** @type {ListedGame} */ { seating }) =>
  seating?.may_join && !seating.may_decline && !seating.may_cancel;

const concernsMe = (/** @type {ListedTournament} */ { part, organiser }) =>
  part === "invited" || part === "active" || organiser.id === account?.player.id;

/** @type {(a: ListedTournament, b: ListedTournament) => number} */
const invitationsFirst = (a, b) => Number(b.part === "invited") - Number(a.part === "invited");

/**
 * My turns, seats that await me, running games, open ones, and those that I have left, each by deadline.
 * @type {(a: ListedGame, b: ListedGame) => number}
 */
function byUrgency(a, b) {
  const rank = (/** @type {ListedGame} */ game) =>
    [
      game.to_move === mySeat(game),
      game.seating?.may_join,
      game.status === "playing" && !hasLeft(game),
      game.status === "open",
      true,
    ].indexOf(true);
  return rank(a) - rank(b) || `${a.deadline}`.localeCompare(`${b.deadline}`);
}
