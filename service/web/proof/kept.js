/** What this browser keeps of a game, to hold the server to it later. */
import { account } from "../core/session.js";
import { isSaved, recall, remember } from "../core/storage.js";
import { canonical, randomHex } from "./bytes.js";

/** @typedef {string | { action: Json, signed: import("../signing/history.js").Signed }} Stamped A receipt, or a move. */
/** @typedef {{ of: Stamped, stamp: string, player: string, host: string, at: string }} KeptStamp */
/** @typedef {{ created?: string, entropy: Record<string, string>, receipts: string[], stamps?: KeptStamp[] }} Kept */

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

/** @type {(game: string, stamp: KeptStamp) => void} */
export function keepStamp(game, stamp) {
  const mine = kept(game);
  remember(`game.${game}`, { ...mine, stamps: [...(mine.stamps ?? []), stamp] });
}

/** Those of whoever is signed in, oldest first. */
export const myStamps = (/** @type {string} */ game) =>
  (kept(game).stamps ?? []).filter(({ player }) => player === account?.player.id);

/** Of several witnesses' stamps of one thing, the one that came first. */
export const firstStamps = (/** @type {string} */ game) =>
  myStamps(game).filter(
    ({ of }, at, all) => all.findIndex((each) => canonical(each.of) === canonical(of)) === at,
  );

/** As a record or a dispute carries it. */
export const bareStamp = (/** @type {KeptStamp} */ { of, stamp }) => ({ of, stamp });
