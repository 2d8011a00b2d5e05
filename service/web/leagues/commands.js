/** Sends a league its commands, and keeps each receipt. */
import { insist, Problem } from "../core/api.js";
import { dataOf } from "../core/entries.js";
import { keepReceipt } from "../proof/kept.js";
import { pinKey } from "../proof/keys.js";
import { partyAt, perform, requireFormat } from "../signing/actions.js";
import { pathOf } from "./scene.js";

/** @typedef {import("./scene.js").League} League */

/** @type {(league: League, verb: string, body?: unknown) => Promise<League>} The server stores each only once. */
export async function command(league, verb, body) {
  const answer = await insist(`${pathOf(league)}/${verb}`, body);
  keepReceipt(league.id, answer.receipt);
  return answer;
}

/** @type {(league: League, player: Person) => Promise<League>} */
export async function signUp(league, player) {
  await pinKey();
  const party = await partyAt(pathOf(league), player.id);
  requireFormat(party);
  // The season that the player chose may have started since the page was drawn.
  const season = dataOf(party.entries, "SignUpOpened").at(-1)?.season ?? 0;
  if (season !== league.next?.season)
    throw new Problem({ status: 409, code: "wrong_season", detail: "", facts: { season } });
  return perform(party, { type: "join" }, league);
}

/** @type {(league: League, player: Person) => Promise<League>} */
export const withdraw = async (league, player) =>
  perform(await partyAt(pathOf(league), player.id), { type: "withdraw" });
