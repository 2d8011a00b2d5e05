/** Signs the surrenders and withdrawals with which a player leaves, since the server cannot sign for them. */
import { get, isDamage, Problem } from "../core/api.js";
import { h } from "../core/dom.js";
import { phrases, readable } from "../core/language.js";
import { everyone } from "../core/players.js";
import { partyAt, perform } from "./actions.js";
import { historyOf, takesSignatures } from "./history.js";
import { keyFor } from "./keyring.js";
import { seatNote } from "./notes.js";

/** @typedef {{ path: string, title: string }} Place A game or tournament in which the player takes part. */

const t = phrases("signing/leaving");

/** @type {(player: string) => Promise<Place[]>} */
export async function gamesInPlay(player) {
  /** @type {ListedGame[]} */
  const games = await everyPage(`/games?player=${player}&status=playing`, "games");
  const seated = games.filter(({ seats }) => seats.some((seat) => seat.player?.id === player && !seat.out));
  return seated.map((game) => ({ path: `/games/${game.id}`, title: everyone(game) }));
}

/** @type {(player: string) => Promise<Place[]>} */
export async function tournamentsEntered(player) {
  const list = (/** @type {string} */ status) =>
    everyPage(`/tournaments?player=${player}&status=${status}`, "tournaments");
  /** @type {ListedTournament[]} */
  const found = [...(await list("open")), ...(await list("playing"))];
  return found
    .filter(({ part }) => part === "active")
    .map(({ id, name }) => ({ path: `/tournaments/${id}`, title: name }));
}

/** @type {(places: Place[], player: string) => Promise<Child>} Names those that are locked to a key that is not here. */
export async function beyondReach(places, player) {
  const locked = [];
  for (const place of places) {
    const party = await partyAt(place.path, player).catch(excuse);
    const lock = party && historyOf(party.entries).locks.get(player);
    if (lock && !(await keyFor(player, lock))) locked.push(h("li", h("bdi", readable(place.title))));
  }
  return locked.length > 0 && seatNote("calm", h("p", t("locked")), h("ul", locked));
}

/**
 * Surrenders or withdraws from each place, where this device can sign. The server does the rest, if it may.
 * @type {(places: Place[], player: string, type: "surrender" | "withdraw") => Promise<void>}
 */
export async function leave(places, player, type) {
  if (!(await keyFor(player))) return;
  for (const { path } of places) {
    const party = await partyAt(path, player).catch(excuse);
    if (party && takesSignatures(party.entries)) await perform(party, { type }).catch(excuse);
  }
}

/** A game that has just ended, is damaged or is locked to another key must not keep the player from leaving. */
function excuse(/** @type {unknown} */ error) {
  const isSettled = error instanceof Problem && [403, 404, 409, 422].includes(error.status);
  if (!isSettled && !isDamage(error)) throw error;
}

/** @type {(path: string, field: string, after?: string) => Promise<Json[]>} */
async function everyPage(path, field, after = "") {
  const found = await get(`${path}&after=${after}`);
  return [...found[field], ...(found.next ? await everyPage(path, field, found.next) : [])];
}
