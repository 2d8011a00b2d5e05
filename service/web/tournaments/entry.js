/** Sends a tournament its commands, and keeps each receipt. */
import { insist, post } from "../core/api.js";
import { keepCommitment, keepReceipt } from "../proof/kept.js";
import { pinKey } from "../proof/keys.js";

/** The server stores any other command only once, however often it comes. */
const REPEATABLE = ["invite", "schedule"];

/** @type {(id: string, verb: string, body?: unknown) => Promise<Tournament>} */
export async function command(id, verb, body) {
  const send = REPEATABLE.includes(verb) ? post : insist;
  const tournament = await send(`/tournaments/${id}/${verb}`, body);
  keepReceipt(id, tournament.receipt);
  return tournament;
}

/**
 * Keeps the server's commitment to every deal, and only then adds this browser's entropy.
 * @type {(tournament: Tournament, player: Person) => Promise<Tournament>}
 */
export async function enter(tournament, player) {
  await pinKey();
  return command(tournament.id, "join", {
    entropy: keepCommitment(/** @type {Json} */ (tournament), player.id),
  });
}
