/** Reads all of a player's finished games, and tells which of them a ruling would change. */
import { get } from "../core/api.js";

/** @typedef {Api["NewRulings"]["effect"]} Effect */

/** @type {(game: ListedGame, player?: Person) => number} */
export const seatOf = (game, player) => game.seats.findIndex((seat) => seat.player?.id === player?.id);

/** @type {(player: Person) => Promise<ListedGame[]>} The latest to end is first. */
export async function finishedGames(player) {
  /** @type {ListedGame[]} */
  const games = await everyPage(`/games?player=${player.id}&status=ended`, "games");
  const ended = (/** @type {ListedGame} */ game) => Date.parse(game.ended_at ?? "");
  // A player's list also has the games that they set up between bots.
  return games.filter((game) => seatOf(game, player) >= 0).sort((a, b) => ended(b) - ended(a));
}

/** @type {(player: Person) => Promise<Map<string, string>>} By id. */
export async function tournamentNames(player) {
  /** @type {ListedTournament[]} */
  const tournaments = await everyPage(`/tournaments?player=${player.id}`, "tournaments");
  return new Map(tournaments.map(({ id, name }) => [id, name]));
}

/** @type {(game: ListedGame, player: Person, effect: Effect) => boolean} */
export function isAlreadySo(game, player, effect) {
  const [ranks, seat] = [game.result?.ranks ?? [], seatOf(game, player)];
  if (effect === "void") return ranks.length === 0;
  if (effect === "forfeit") return ranks[seat] === game.seats.length;
  return (game.result?.ruling?.outcome ?? "stands") === "stands";
}

/** @type {(path: string, field: string) => Promise<Json[]>} */
async function everyPage(path, field) {
  const items = [];
  for (let after = ""; after !== null; ) {
    const found = await get(`${path}&limit=200&after=${after}`);
    items.push(...found[field]);
    after = found.next;
  }
  return items;
}
