/** /games lists games, and /games/{id} is one of them: to join, play, watch or replay. */
import { get, isDamage } from "../core/api.js";
import { catalogue, rulesOf } from "../core/catalogue.js";
import { replacePage } from "../core/router.js";
import { damagedGame } from "../disputes/damaged.js";
import { notFound } from "../frame/failure.js";
import { LiveGame } from "../game/live.js";
import { screen } from "../game/screen.js";
import { browse } from "../lobby/browse.js";

/** @type {(visit: Visit) => Promise<Page>} */
export async function page({ parts, query, signal }) {
  if (parts.length === 0) return browse(query);
  if (parts.length > 1) throw notFound();
  const id = encodeURIComponent(parts[0]);
  try {
    return await followed(id, signal);
  } catch (error) {
    if (!isDamage(error)) throw error;
    return damagedGame(id, error);
  }
}

/** @type {(id: string, signal: AbortSignal) => Promise<Page>} */
async function followed(id, signal) {
  const [view] = await Promise.all([get(`/games/${id}`), catalogue()]);
  const game = new LiveGame(view, await rulesOf(view.ruleset, view.rules), signal);
  game.addEventListener("damaged", () => game.damage && replacePage(damagedGame(id, game.damage)));
  const shown = screen(game);
  game.start();
  return shown;
}
