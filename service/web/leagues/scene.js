/** Reads all that a league's page shows. */
import { get } from "../core/api.js";
import { ownPart } from "../core/following.js";
import { account } from "../core/session.js";

/** @typedef {Api["LeagueView"]} League */
/** @typedef {Api["SeasonView"]} Season */
/** @typedef {Api["DivisionView"]} Division */
/**
 * @typedef {object} Scene
 * @property {League} league
 * @property {Api["LeaguePart"] | null} own Null for someone who is signed out.
 * @property {Season | null} latest Null until the first has started.
 * @property {Season | null} shown
 */
/** @typedef {import("../core/following.js").Act<Scene>} Act */

export const pathOf = (/** @type {{ id: string }} */ { id }) => `/leagues/${encodeURIComponent(id)}`;

/** @type {(id: string, wanted: number | null) => Promise<Scene>} With no season wanted, it shows the latest. */
export async function readScene(id, wanted) {
  const path = pathOf({ id });
  const [league, own] = await Promise.all([get(path), ownPart(path)]);
  const season = (/** @type {number} */ number) => get(`${path}/seasons/${number}`);
  const [latest, other] = await Promise.all([
    league.season ? season(league.season) : null,
    wanted && wanted !== league.season ? season(wanted) : null,
  ]);
  return { league, own, latest, shown: other ?? latest };
}

export const isMe = (/** @type {{ player: Person }} */ { player }) => player.id === account?.player.id;

export const ownDivision = (/** @type {Season | null} */ season) =>
  season?.divisions.find(({ standings }) => standings.some(isMe));

export const isOver = (/** @type {Division} */ { status, unfinished }) =>
  (status === "ended" || status === "cancelled") && unfinished === 0;

/** The latest season's members who could still sign up for the next, and have not. */
export function yetToSignUp(/** @type {Scene} */ { league: { sign_ups, barred }, latest }) {
  const settled = new Set([...sign_ups.map(({ player }) => player), ...barred].map(({ id }) => id));
  const members = latest?.divisions.flatMap(({ standings }) => standings.map(({ player }) => player)) ?? [];
  return members.filter(({ id }) => !settled.has(id));
}

/** Those who are invited, and are in neither the latest season nor the next. */
export function guests(/** @type {Scene} */ scene) {
  const { invited, sign_ups } = scene.league;
  const listed = [...sign_ups.map(({ player }) => player), ...yetToSignUp(scene)].map(({ id }) => id);
  return invited.filter(({ id }) => !listed.includes(id));
}

/** The sign-ups of each division that the next season would have. */
export const lineups = (/** @type {League} */ { sign_ups }) =>
  Array.from({ length: sign_ups.at(-1)?.division ?? 0 }, (_, at) =>
    sign_ups.filter(({ division }) => division === at + 1),
  );

/** Until then its table is in the order of the lot. */
export const hasResults = (/** @type {Division} */ division) =>
  isOver(division) || division.unfinished < division.games;
