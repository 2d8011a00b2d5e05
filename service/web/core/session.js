/** Knows who is signed in, in every tab alike. */
import { recall, remember } from "./storage.js";

/** @typedef {Account & { suspension?: { reason: string } }} Kept */

/** Fires `change` on signing in or out, and when a suspension begins or ends. */
export const session = new EventTarget();

/** @type {Account | null} Null during a suspension too, so that each page is what anyone may see. */
export let account = null;

/** @type {Kept | null} The account, for as long as it is suspended. */
export let suspended = null;

export function setAccount(/** @type {Kept | null} */ next) {
  remember("account", next);
  adopt(next);
}

/** The visitor's seat in a game, or -1. */
export function mySeat(/** @type {Pick<Parties, "seats">} */ game) {
  return game.seats.findIndex((seat) => seat.player && seat.player.id === account?.player.id);
}

function adopt(/** @type {Kept | null} */ next) {
  if (JSON.stringify(next) === JSON.stringify(account ?? suspended)) return;
  [account, suspended] = next?.suspension ? [null, next] : [next, null];
  session.dispatchEvent(new Event("change"));
}

adopt(recall("account"));
addEventListener("storage", () => adopt(recall("account")));
