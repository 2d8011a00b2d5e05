/** One tournament's page, which keeps itself up to date. */
import { catalogue } from "../core/catalogue.js";
import { h, redraw } from "../core/dom.js";
import { phrases, readable } from "../core/language.js";
import { account } from "../core/session.js";
import { keepingFocus } from "../frame/focus.js";
import { shelf } from "../frame/shelf.js";
import { tabs } from "../frame/tabs.js";
import { declinedNote } from "../lobby/declining.js";
import { shareButton } from "../sharing/dialog.js";
import { announcements } from "../talk/announcements.js";
import { description, downloads, terms } from "./about.js";
import { crossTable } from "./cross-table.js";
import { entrantList, entrantNotes, guestList } from "./entrants.js";
import { entryWarning } from "./entry-warning.js";
import { follow } from "./following.js";
import { leagueLink } from "./league-link.js";
import { actsOpen, organiserPanel } from "./organiser.js";
import { pairingRow, roundsPanel } from "./rounds.js";
import { certainty, rankingRules, standings } from "./standings.js";
import { awaited, gamesOf } from "./state.js";
import { status } from "./status.js";

const t = phrases("tournaments/screen");

const MOST_OWN_GAMES = 4;

/** @type {(id: string, signal: AbortSignal) => Promise<Page>} */
export async function screen(id, signal) {
  const path = `/tournaments/${encodeURIComponent(id)}`;
  await catalogue();
  const { scene, act } = await follow(path, signal, () => keepingFocus(content, paint));
  const first = scene().tournament;
  const news = h("section.card.padded.news");
  const [about, games, people, notes, guests, desk, facts] = Array.from({ length: 7 }, () => h("div.column"));
  const [ranking, crossed, rounds] = [h("div.stack"), h("div.stack"), roundsPanel()];
  const warning = entryWarning(path);
  const announced = announcements(path, signal);
  let isCrossed = false;
  const results = tabs(t("results"), [
    { name: "standings", label: t("standings"), panel: h("div.stack", ranking, rankingRules(first)) },
    { name: "rounds", label: t("rounds"), panel: rounds.element },
    { name: "cross", label: t("cross"), panel: h("div", crossed), onopen: cross },
  ]).element;
  const content = h(
    "div.page.tournament",
    h("div", h("h1", h("bdi", readable(first.name))), first.league && leagueLink(first.league)),
    h(
      "div.with-aside",
      h("div.column", warning.element, news, announced.element, games, about, people, results, notes, guests),
      h("div.column", desk, facts, shareButton(path, first.name)),
    ),
  );

  /** It can have thousands of cells, so it is not drawn until it is wanted. */
  function cross() {
    isCrossed = true;
    paint();
  }

  function paint() {
    const { tournament, own, away } = scene();
    const { rounds: played, cross_table, standings: rows, seq, head, ...heading } = tournament;
    const mine = gamesOf(tournament, account?.player.id);
    const [waitedFor, limits] = [awaited(tournament), played.map(({ until }) => until)];
    const seesDeclines =
      waitedFor.length > 0 && Boolean(own?.may.includes("invite") || own?.may.includes("join"));
    warning.follow(tournament);
    announced.follow(own);
    redraw(news, [heading, rows, own, limits], () => status(scene(), act));
    redraw(games, mine, () => mine.length > 0 && ownGames(mine));
    redraw(about, [heading.description, heading.organiser], () => description(tournament));
    redraw(people, [heading.entrants, played.length], () => played.length === 0 && entrantList(tournament));
    redraw(notes, [heading.entrants, own, away], () => entrantNotes(scene(), act));
    redraw(guests, [waitedFor, heading.declined, seesDeclines], () => [
      guestList(tournament),
      seesDeclines && declinedNote(path),
    ]);
    redraw(facts, heading, () => [terms(tournament), downloads(tournament)]);
    redraw(desk, actsOpen(scene()), () => organiserPanel(scene(), act));
    results.hidden = played.length === 0;
    redraw(ranking, [heading, rows], () => standings(tournament));
    rounds.paint(tournament);
    if (isCrossed)
      redraw(crossed, [heading, cross_table], () => [certainty(tournament), crossTable(tournament)]);
  }

  paint();
  return { title: readable(first.name), content };
}

/** With all rounds at once there may be dozens, and the home page has them all. */
function ownGames(/** @type {Pairing[]} */ games) {
  const list = h("ul.list.card", games.slice(0, MOST_OWN_GAMES).map(pairingRow));
  return shelf(t("yours"), list, games.length > MOST_OWN_GAMES && "/");
}
