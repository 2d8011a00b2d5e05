/** Checks that the games of a locked entry to a tournament are locked to its key. */
import { tolerate } from "../core/api.js";
import { recall, remember } from "../core/storage.js";
import { lockOfSignUp } from "../leagues/carried-lock.js";
import { partyAt } from "./actions.js";
import { actionsBy, entriesAt, historyOf, takesSignatures } from "./history.js";
import { outboxOf } from "./outbox.js";

/** @typedef {import("./outbox.js").Party} Party */

/** @type {(game: Party) => Promise<boolean>} Whether a tournament seated the player without their entry's lock. */
export async function lacksEntrysLock({ entries, player }) {
  const tournament = /** @type {Json} */ (entries[0].event.data).tournament?.stream;
  if (!tournament) return false;
  const path = `/tournaments/${encodeURIComponent(tournament)}`;
  if (!takesSignatures(entries) && !outboxOf({ path, player }).some(({ signed }) => signed)) return false;
  // An entry cannot change once there are games, so the tournament's record is read only once.
  const name = `entry-lock.${path}.${player}`;
  if (recall(name) === null) {
    const entry = await partyAt(path, player);
    remember(name, (await lockOfSignUp(entry)) ?? lockOfEntry(entry) ?? "");
  }
  return recall(name) !== "" && recall(name) !== historyOf(entries).locks.get(player);
}

/** @type {(tournament: Party) => Promise<string[]>} The ids of the player's games that lack the entry's lock. */
export async function gamesWithoutLock(tournament) {
  const { path, player, entries } = tournament;
  const lock = lockOfEntry(tournament);
  if (!lock) return [];
  const name = `locked-games.${path}.${player}`;
  /** @type {string[]} */
  const sound = recall(name) ?? [];
  const unchecked = /** @type {Json[]} */ (entries)
    .flatMap(({ event }) => (event.type === "RoundStarted" ? event.data.games : []))
    .filter(({ players, stream }) => players.includes(player) && !sound.includes(stream));
  const lacking = [];
  for (const { stream } of unchecked) {
    // A round is stored a moment before its games are.
    const game = await entriesAt(`/games/${encodeURIComponent(stream)}`).catch(tolerate);
    if (game && historyOf(game).locks.get(player) === lock) sound.push(stream);
    else if (game) lacking.push(stream);
  }
  remember(name, sound);
  return lacking;
}

/** What this device asked for counts, even if the server left it out. */
function lockOfEntry(/** @type {Party} */ party) {
  const entry = actionsBy(party.entries, party.player).findLast(({ form }) => form.type === "join");
  const asked = outboxOf(party).find(
    ({ form, stored }) => form.locked && stored && stored >= (entry?.seq ?? 0),
  );
  return asked?.signed?.key ?? historyOf(party.entries).locks.get(party.player);
}
