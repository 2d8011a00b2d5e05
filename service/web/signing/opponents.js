/** Remembers opponents' keys from game to game, and notices a new one. */
import { recall, remember } from "../core/storage.js";
import { signersOf } from "./signers.js";

/** @typedef {{ seat: number, opponent: string, key: string }} NewKey */

/** @type {(opponent: string) => Record<string, string | null>} For each key, the game in which it is news, if any. */
const knownKeys = (opponent) => recall(`opponent.${opponent}`) ?? {};

/** @type {(opponent: string, key: string, newsIn: string | null) => void} */
const know = (opponent, key, newsIn) =>
  remember(`opponent.${opponent}`, { ...knownKeys(opponent), [key]: newsIn });

export const dismiss = (/** @type {NewKey} */ { opponent, key }) => know(opponent, key, null);

/** @type {(party: import("./outbox.js").Party) => Promise<NewKey[]>} An opponent's first key is no news. */
export async function newKeysIn({ path, player, entries }) {
  const seats = (await signersOf(entries)) ?? [];
  return seats.flatMap(({ player: opponent, signers }, seat) => {
    const keys = opponent === player ? [] : signers.flatMap(({ key }) => key ?? []);
    for (const key of keys) {
      const known = Object.keys(knownKeys(opponent));
      if (!known.includes(key)) know(opponent, key, known.length ? path : null);
    }
    return keys.filter((key) => knownKeys(opponent)[key] === path).map((key) => ({ seat, opponent, key }));
  });
}
