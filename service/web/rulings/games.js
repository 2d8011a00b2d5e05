/** Reads all of a player's finished games, and tells which of them a ruling would change. */
import { get } from "../core/api.js";
import { ranked } from "../disputes/effects.js";
import { disputesOf } from "../disputes/file.js";

/** @typedef {Api["NewRulings"]["effect"]} Effect */
/** @typedef {ListedGame & { isDisputed: boolean }} FinishedGame `isDisputed` while a ruling is awaited. */

/** @type {Map<string, readonly number[]>} How each game ended by itself, which never changes. */
const ownRanks = new Map();

/** @type {(game: ListedGame, player?: Person) => number} */
export const seatOf = (game, player) => game.seats.findIndex((seat) => seat.player?.id === player?.id);

/** @type {(player: Person) => Promise<FinishedGame[]>} The latest to end is first. */
export async function finishedGames(player) {
  /** @type {ListedGame[]} */
  const games = await everyPage("games", { player: player.id, status: "ended" });
  // The queue is read second, so a dispute that it lacks makes a ruling on that game stale.
  /** @type {Api["QueuedDispute"][]} */
  const queue = await everyPage("disputes");
  const disputed = new Set(queue.map(({ game }) => game.id));
  const ended = (/** @type {ListedGame} */ game) => Date.parse(game.ended_at ?? "");
  // A player's list also has the games that they set up between bots.
  return games
    .filter((game) => seatOf(game, player) >= 0)
    .map((game) => ({ ...game, isDisputed: disputed.has(game.id) }))
    .sort((a, b) => ended(b) - ended(a));
}

/** @type {(player: Person) => Promise<Map<string, string>>} By id. */
export async function tournamentNames(player) {
  /** @type {ListedTournament[]} */
  const tournaments = await everyPage("tournaments", { player: player.id });
  return new Map(tournaments.map(({ id, name }) => [id, name]));
}

/** @type {(game: ListedGame, player: Person, effect: Effect) => boolean} */
export function isAlreadySo(game, player, effect) {
  const [ranks, seat] = [game.result?.ranks ?? [], seatOf(game, player)];
  if (effect === "void") return ranks.length === 0;
  if (effect === "forfeit") return ranks[seat] === game.seats.length;
  return (game.result?.ruling?.outcome ?? "stands") === "stands";
}

/** @type {(game: ListedGame, player: Person, effect: "forfeit" | "restore") => Promise<readonly number[]>} */
export async function ranksAfter(game, player, effect) {
  if (effect === "restore") return ranksAsPlayed(game);
  const ranks = game.result?.ranks.length ? game.result.ranks : await ranksAsPlayed(game);
  return ranked(ranks.with(seatOf(game, player), Infinity));
}

/** Only for a game that has been ruled on. */
async function ranksAsPlayed(/** @type {ListedGame} */ { id }) {
  const ranks = ownRanks.get(id) ?? (await disputesOf(id))[0].standing.own_ranks;
  ownRanks.set(id, ranks);
  return ranks;
}

/** @type {(list: string, filter?: Record<string, string>) => Promise<Json[]>} */
async function everyPage(list, filter) {
  const items = [];
  for (let after = ""; after !== null; ) {
    const found = await get(`/${list}?${new URLSearchParams({ ...filter, limit: "200", after })}`);
    items.push(...found[list]);
    after = found.next;
  }
  return items;
}
