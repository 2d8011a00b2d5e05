/** Sends a tournament its commands, and keeps each receipt. */

import { get, insist, post } from "../core/api.js";
import { nameOf } from "../core/players.js";
import { keepReceipt } from "../proof/kept.js";
import { pinKey } from "../proof/keys.js";
import { partyAt, perform, requireKey } from "../signing/actions.js";
import { leave } from "../signing/leaving.js";
import { gamesOf } from "./state.js";

/** The server stores any other command only once, however often it comes. */
const REPEATABLE = ["invite", "schedule"];

/** @type {(id: string, verb: string, body?: unknown, details?: import("../core/api.js").Details) => Promise<Tournament>} */
export async function command(id, verb, body, details) {
  const send = REPEATABLE.includes(verb) ? post : insist;
  const tournament = await send(`/tournaments/${id}/${verb}`, body, details);
  keepReceipt(id, tournament.receipt);
  return tournament;
}

/**
 * Keeps the server's commitment to every deal, and only then adds this browser's entropy.
 * @type {(tournament: Tournament, player: Person) => Promise<void>}
 */
export async function enter(tournament, player) {
  await pinKey();
  await perform(await partyAt(`/tournaments/${tournament.id}`, player.id), { type: "join" }, tournament);
}

/** @type {(tournament: Tournament, player: string) => import("../signing/leaving.js").Place[]} */
const seatsIn = (tournament, player) =>
  gamesOf(tournament, player).map(({ game, players }) => ({
    path: `/games/${game}`,
    title: players.map(nameOf).join(" – "),
  }));

/** @type {(id: string, player: string) => Promise<void>} Surrenders the player's games, and withdraws. */
export async function withdrawFrom(id, player) {
  const path = `/tournaments/${id}`;
  const party = await partyAt(path, player);
  // A withdrawal that cannot be signed must not cost any game.
  await requireKey(party);
  await leave(seatsIn(await get(path), player), player, "surrender");
  // A surrender can end a round, and the next may have started before the withdrawal is stored.
  await leave(seatsIn(await perform(party, { type: "withdraw" }), player), player, "surrender");
}
