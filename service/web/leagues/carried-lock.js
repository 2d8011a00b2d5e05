/** Checks that the lock of a sign-up to a league has reached the member's entry in their division. */
import { h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { entriesAt, historyOf } from "../signing/history.js";
import { seatNote } from "../signing/notes.js";

const t = phrases("leagues/sign-up-warning");

/** @typedef {import("../signing/outbox.js").Party} Party */

export const remedy = () => h("p", t("remedy"));

/**
 * @param {Party} division Of any other tournament there is nothing to say.
 * @param {Json[]} [league] Its entries, if they are at hand.
 * @returns {Promise<import("../signing/notes.js").Note[]>}
 */
export async function droppedLockNotes(division, league) {
  const lock = await lockOfSignUp(division, league);
  if (!lock || historyOf(division.entries).locks.get(division.player) === lock) return [];
  return [{ inputs: division.path, draw: () => seatNote("grave", h("p", t("unlocked")), remedy()) }];
}

/** @type {(division: Party, league?: Json[]) => Promise<string | undefined>} */
export async function lockOfSignUp({ entries, player }, league) {
  const place = /** @type {Json} */ (entries[0].event.data).league;
  if (!place) return;
  /** @type {Json[]} */
  const all = league ?? (await entriesAt(`/leagues/${encodeURIComponent(place.stream)}`));
  const start = all.findIndex(
    ({ event }) => event.type === "SeasonStarted" && event.data.season === place.season,
  );
  return historyOf(all.slice(0, Math.max(start, 0))).locks.get(player);
}
