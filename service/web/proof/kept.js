/** What this browser keeps of a game, to hold the server to it later. */
import { isSaved, recall, remember } from "../core/storage.js";
import { randomHex } from "./bytes.js";

/** @typedef {{ created?: string, entropy: Record<string, string>, receipts: string[] }} Kept */

/** @type {(game: string) => Kept} */
export const kept = (game) => recall(`game.${game}`) ?? { entropy: {}, receipts: [] };

export const isKeptForGood = (/** @type {string} */ game) => isSaved(`game.${game}`);

/**
 * Keeps the hash that commits the server to the deal, and only then makes the player's entropy.
 * @type {(view: View, player: string) => string}
 */
export function keepCommitment(view, player) {
  const mine = kept(view.id);
  mine.created ??= view.created;
  mine.entropy[player] = randomHex(32);
  remember(`game.${view.id}`, mine);
  return mine.entropy[player];
}

/** @type {(game: string, receipt: string) => void} */
export function keepReceipt(game, receipt) {
  const mine = kept(game);
  remember(`game.${game}`, { ...mine, receipts: [...new Set([...mine.receipts, receipt])] });
}
