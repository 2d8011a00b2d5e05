/** Keeps what a tournament's page shows up to date: the view, the visitor's part, and who is away. */
import { get, tolerate } from "../core/api.js";
import { follow as followScene, ownPart } from "../core/following.js";
import { account } from "../core/session.js";
import { active } from "./state.js";

/**
 * @typedef {object} Scene
 * @property {Tournament} tournament
 * @property {OwnPart | null} own Null for someone who is signed out.
 * @property {Record<string, string>} away Until when, by player.
 */
/** @typedef {{ scene: () => Scene, act: import("../core/following.js").Act<Scene> }} Following */

const MOST_ASKED_ABOUT = 200;

/** @type {(path: string, signal: AbortSignal, paint: () => void) => Promise<Following>} */
export const follow = (path, signal, paint) =>
  followScene((/** @type {Scene | undefined} */ before) => read(path, before?.away), signal, paint);

/** @type {(path: string, wasAway?: Scene["away"]) => Promise<Scene>} */
async function read(path, wasAway = {}) {
  const [tournament, own] = await Promise.all([get(path), ownPart(path)]);
  return { tournament, own, away: (await whoIsAway(tournament).catch(tolerate)) ?? wasAway };
}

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
