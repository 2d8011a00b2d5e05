/** /games lists games, and /games/{id} is one of them: to join, play, watch or replay. */
import { get } from "../core/api.js";
import { catalogue, rulesOf } from "../core/catalogue.js";
import { notFound } from "../frame/failure.js";
import { LiveGame } from "../game/live.js";
import { screen } from "../game/screen.js";
import { browse } from "../lobby/browse.js";

/** @type {(visit: Visit) => Promise<Page>} */
export async function page({ parts, query, signal }) {
  if (parts.length === 0) return browse(query);
  if (parts.length > 1) throw notFound();
  const [view] = await Promise.all([get(`/games/${encodeURIComponent(parts[0])}`), catalogue()]);
  const game = new LiveGame(view, await rulesOf(view.ruleset, view.rules), signal);
  const shown = screen(game);
  game.start();
  return shown;
}
