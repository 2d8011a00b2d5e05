/** Keeps what a tournament's page shows up to date: the view, the visitor's part, and who is away. */
import { get, isDamage, tolerate } from "../core/api.js";
import { keepFresh } from "../core/refresh.js";
import { replacePage, show } from "../core/router.js";
import { account } from "../core/session.js";
import { refreshWaiting } from "../core/waiting.js";
import { afterPress } from "../frame/press.js";
import { damage } from "../proof/damage.js";
import { active } from "./state.js";

/**
 * @typedef {object} Scene
 * @property {Tournament} tournament
 * @property {OwnPart | null} own Null for someone who is signed out.
 * @property {Record<string, string>} away Until when, by player.
 */
/** @typedef {{ scene: () => Scene, act: (deed: (scene: Scene) => Promise<unknown>) => Promise<void> }} Following */

const MOST_ASKED_ABOUT = 200;

/** @type {(path: string, signal: AbortSignal, paint: () => void) => Promise<Following>} */
export async function follow(path, signal, paint) {
  let scene = await read(path);
  let [asked, shown] = [0, 0];
  /** @type {Promise<unknown>} */
  let catchingUp = Promise.resolve();

  async function refresh() {
    const mine = ++asked;
    const found = await read(path, scene.away).catch((error) => {
      if (isDamage(error) && !signal.aborted) replacePage(damage(error));
      throw error;
    });
    if (mine < shown) return;
    [scene, shown] = [found, mine];
    await afterPress();
    paint();
  }

  /** The button is free again at once, and its next press waits here. Otherwise that press would be lost. */
  async function act(/** @type {(scene: Scene) => Promise<unknown>} */ deed) {
    await catchingUp;
    try {
      await deed(scene);
    } finally {
      // Even a dismissed dialog may have changed something, if its answer was lost.
      // Signing up in order to join draws the page anew, so it may be another that has to show the change.
      catchingUp = (signal.aborted ? show() : refresh()).then(() => void refreshWaiting(), tolerate);
    }
  }

  keepFresh(refresh, signal);
  return { scene: () => scene, act };
}

/** @type {(path: string, wasAway?: Scene["away"]) => Promise<Scene>} */
async function read(path, wasAway = {}) {
  const [tournament, own] = await Promise.all([get(path), ownPart(path)]);
  return { tournament, own, away: (await whoIsAway(tournament).catch(tolerate)) ?? wasAway };
}

/** A token that has just been refused leaves the visitor signed out, and the page is still theirs to see. */
const ownPart = (/** @type {string} */ path) =>
  account && get(`${path}/me`).catch((error) => (account ? Promise.reject(error) : null));

/** @type {(tournament: Tournament) => Promise<Scene["away"]>} */
async function whoIsAway(tournament) {
  const matters = account && ["open", "playing"].includes(tournament.status);
  const ids = matters ? active(tournament).map(({ id }) => id) : [];
  /** @type {Scene["away"]} */
  const found = {};
  while (ids.length > 0) {
    const { away } = await get(`/away?players=${ids.splice(0, MOST_ASKED_ABOUT).join(",")}`);
    for (const { player, until } of away) found[player] = until;
  }
  return found;
}
