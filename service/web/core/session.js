/** Knows who is signed in, in every tab alike. */
import { recall, remember } from "./storage.js";

/** Fires `change` on signing in or out. */
export const session = new EventTarget();

/** @type {Account | null} */
export let account = recall("account");

export function setAccount(/** @type {Account | null} */ next) {
  remember("account", next);
  adopt(next);
}

/** The visitor's seat in a game, or -1. */
export function mySeat(/** @type {Pick<Parties, "seats">} */ game) {
  return game.seats.findIndex((seat) => seat.player && seat.player.id === account?.player.id);
}

function adopt(/** @type {Account | null} */ next) {
  if (JSON.stringify(next) === JSON.stringify(account)) return;
  account = next;
  session.dispatchEvent(new Event("change"));
}

addEventListener("storage", () => adopt(recall("account")));
