/** One tournament's page, which keeps itself up to date. */
import { get, isDamage } from "../core/api.js";
import { catalogue } from "../core/catalogue.js";
import { h, redraw } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { keepFresh } from "../core/refresh.js";
import { replacePage, show } from "../core/router.js";
import { account } from "../core/session.js";
import { refreshWaiting } from "../core/waiting.js";
import { keepingFocus } from "../frame/focus.js";
import { shelf } from "../frame/shelf.js";
import { tabs } from "../frame/tabs.js";
import { rowName } from "../players/row-name.js";
import { damage } from "../proof/damage.js";
import { downloads, terms } from "./about.js";
import { crossTable } from "./cross-table.js";
import { entryWarning } from "./entry-warning.js";
import { actsOpen, organiserPanel } from "./organiser.js";
import { pairingRow, roundsPanel } from "./rounds.js";
import { certainty, rankingRules, standings } from "./standings.js";
import { awaited, gamesOf } from "./state.js";
import { status } from "./status.js";
import { entrantCount } from "./wording.js";

const t = phrases("tournaments/screen");

const MOST_OWN_GAMES = 4;

/** @type {(id: string, signal: AbortSignal) => Promise<Page>} */
export async function screen(id, signal) {
  const path = `/tournaments/${encodeURIComponent(id)}`;
  /** @type {[Tournament, unknown]} */
  let [tournament] = await Promise.all([get(path), catalogue()]);
  let asked = 0;
  const [news, own, people] = [h("section.card.padded.news"), h("div.column"), h("div.column")];
  const [desk, facts] = [h("div.column"), h("div.column")];
  const [ranking, crossed, rounds] = [h("div.stack"), h("div.stack"), roundsPanel()];
  const warning = entryWarning(path);
  let isCrossed = false;
  const results = tabs(t("results"), [
    { name: "standings", label: t("standings"), panel: h("div.stack", ranking, rankingRules()) },
    { name: "rounds", label: t("rounds"), panel: rounds.element },
    { name: "cross", label: t("cross"), panel: h("div", crossed), onopen: cross },
  ]).element;
  const content = h(
    "div.page.tournament",
    h("h1", h("bdi", tournament.name)),
    h(
      "div.with-aside",
      h("div.column", warning.element, news, own, people, results),
      h("div.column", desk, facts),
    ),
  );

  /** It can have thousands of cells, so it is not drawn until it is wanted. */
  function cross() {
    isCrossed = true;
    paint();
  }

  function paint() {
    const { rounds: played, cross_table, standings: rows, ...heading } = tournament;
    const visitor = account?.player.id;
    const mine = gamesOf(tournament, visitor);
    warning.follow(tournament);
    redraw(news, [heading, rows], () => status(tournament, changed));
    redraw(own, mine, () => mine.length > 0 && ownGames(mine));
    redraw(people, heading, () => played.length === 0 && entrants(tournament));
    redraw(facts, heading, () => [terms(tournament), downloads(tournament)]);
    if (visitor === tournament.organiser.id)
      redraw(desk, actsOpen(tournament), () => organiserPanel(() => tournament, changed));
    results.hidden = played.length === 0;
    redraw(ranking, [heading, rows], () => standings(tournament));
    rounds.paint(tournament);
    if (isCrossed)
      redraw(crossed, [heading, cross_table], () => [certainty(tournament), crossTable(tournament)]);
  }

  async function refresh() {
    const mine = ++asked;
    const found = await get(path).catch((error) => {
      if (isDamage(error) && !signal.aborted) replacePage(damage(error));
      throw error;
    });
    if (mine !== asked) return;
    tournament = found;
    keepingFocus(content, paint);
  }

  /** Signing up in order to join draws the page anew, so it may be another that has to show the change. */
  async function changed() {
    await (signal.aborted ? show() : refresh());
    refreshWaiting();
  }

  paint();
  keepFresh(refresh, signal);
  return { title: tournament.name, content };
}

/** With all rounds at once there may be dozens, and the home page has them all. */
function ownGames(/** @type {Pairing[]} */ games) {
  const list = h("ul.list.card", games.slice(0, MOST_OWN_GAMES).map(pairingRow));
  return shelf(t("yours"), list, games.length > MOST_OWN_GAMES && "/");
}

function entrants(/** @type {Tournament} */ tournament) {
  const names = (/** @type {Person[]} */ players) =>
    h(
      "ul.card.padded.names",
      players.map((player) => h("li", rowName(player))),
    );
  const [joined, guests] = [tournament.entrants.map(({ player }) => player), awaited(tournament)];
  return [
    joined.length ? shelf(entrantCount(joined.length), names(joined)) : h("p.empty", t("nobody")),
    guests.length > 0 && shelf(t("awaited"), names(guests)),
  ];
}
