/** The standings of a tournament or of a league's season, for a frame, kept up to date. */
import { get, tolerate } from "../core/api.js";
import { h, redraw } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { keepFresh } from "../core/refresh.js";
import { keepingFocus } from "../frame/focus.js";
import { divisionCard } from "../leagues/division.js";
import { readScene } from "../leagues/scene.js";
import { entrantList } from "../tournaments/entrants.js";
import { standings } from "../tournaments/standings.js";
import { stage } from "../tournaments/wording.js";

const t = phrases("embed/standings");
const seasons = phrases("leagues/season");

/** @typedef {{ name: string, state: string, shown: unknown, draw: () => Child }} Reading */

/** @type {(id: string, signal: AbortSignal) => Promise<Page>} */
export const embeddedTournament = (id, signal) =>
  kept(async () => {
    /** @type {Tournament} */
    const tournament = await get(`/tournaments/${id}`);
    return {
      name: tournament.name,
      state: stage(tournament),
      shown: tournament,
      draw: () => (tournament.rounds.length > 0 ? standings(tournament) : entrantList(tournament)),
    };
  }, signal);

/** @type {(id: string, wanted: number | null, signal: AbortSignal) => Promise<Page>} By default, the latest. */
export const embeddedSeason = (id, wanted, signal) =>
  kept(async () => {
    const { league, shown } = await readScene(id, wanted);
    return {
      name: league.name,
      state: shown ? seasons("title", { season: shown.season }) : t("unstarted"),
      shown,
      draw: () => shown?.divisions.map((division) => divisionCard(division, shown.season, false)),
    };
  }, signal);

/** @type {(read: () => Promise<Reading>, signal: AbortSignal) => Promise<Page>} */
async function kept(read, signal) {
  const [tables, stale] = [h("div.stack"), h("p.offline", { role: "status" })];

  function paint(/** @type {Reading} */ { name, state, shown, draw }) {
    const heading = () => h("div", h("h1", h("bdi", name)), h("p.muted", state));
    stale.textContent = "";
    keepingFocus(tables, () => redraw(tables, [name, state, shown], () => [heading(), draw()]));
  }

  function warn(/** @type {unknown} */ error) {
    tolerate(error);
    stale.textContent = t("stale");
  }

  const first = await read();
  paint(first);
  keepFresh(() => read().then(paint, warn), signal);
  return { title: first.name, content: h("div.tabled", stale, tables) };
}
