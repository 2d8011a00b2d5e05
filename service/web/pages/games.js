/** /games lists games, and /games/{id} is one of them: to join, play, watch or replay. */
import { get, isDamage } from "../core/api.js";
import { catalogue, rulesOf } from "../core/catalogue.js";
import { replacePage, setTitle } from "../core/router.js";
import { damagedGame } from "../disputes/damaged.js";
import { notFound } from "../frame/failure.js";
import { LiveGame } from "../game/live.js";
import { screen } from "../game/screen.js";
import { browse } from "../lobby/browse.js";
import { keepOpenGame } from "../offline/kept.js";
import { Inspection } from "../proof/inspection.js";

/** @type {(visit: Visit) => Promise<Page>} */
export async function page({ parts, query, signal }) {
  if (parts.length === 0) return browse(query);
  if (parts.length > 1) throw notFound();
  const inspection = new Inspection(encodeURIComponent(parts[0]), signal);
  const coming = followed(inspection, signal).catch(async (error) => {
    if (isDamage(error)) return damagedGame(inspection, error);
    await inspection.firstLook;
    if (inspection.faults.length === 0) throw error;
    return damagedGame(inspection);
  });
  return (await Promise.race([coming, firstFault(inspection)])) ?? warnUntil(coming, inspection, signal);
}

/** @type {(inspection: Inspection, signal: AbortSignal) => Promise<Page>} */
async function followed(inspection, signal) {
  const [view] = await Promise.all([get(`/games/${inspection.id}`), catalogue()]);
  const game = new LiveGame(view, await rulesOf(view.ruleset, view.rules), signal);
  game.addEventListener("damaged", () => {
    inspection.refresh();
    replacePage(damagedGame(inspection, game.damage));
  });
  const shown = screen(game, inspection);
  keepOpenGame(game);
  game.start();
  return shown;
}

/** @type {(inspection: Inspection) => Promise<undefined>} */
const firstFault = (inspection) =>
  new Promise((resolve) =>
    inspection.addEventListener("change", () => inspection.faults.length > 0 && resolve(undefined)),
  );

/**
 * A warning does not wait for a server that is slow to show the game.
 * @type {(coming: Promise<Page>, inspection: Inspection, signal: AbortSignal) => Page}
 */
function warnUntil(coming, inspection, signal) {
  const warning = damagedGame(inspection);
  coming.then(({ title, content }) => {
    if (signal.aborted) return;
    warning.content.replaceWith(content);
    setTitle(title);
  });
  return warning;
}
