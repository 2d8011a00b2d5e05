/** Keeps each player's keys in this browser: the one that signs, and the older ones. */
import { account, session } from "../core/session.js";
import { forget, isSaved, recall, remember } from "../core/storage.js";
import { pause } from "../core/time.js";
import { randomHex } from "../proof/bytes.js";
import { canCheckSignatures } from "../proof/notes.js";
import { pairFrom } from "./ed25519.js";

/**
 * @typedef {import("./ed25519.js").KeyPair & { isWrittenDown?: boolean, locks?: boolean }} OwnKey
 * `locks` is whether the seats that it joins are locked to it.
 */

/** What one tab writes to `localStorage` reaches another a moment later, even if they take turns. */
const SPREAD_MS = 100;

const nameFor = (/** @type {string} */ player) => `keyring.${player}`;

export const shortName = (/** @type {string} */ key) => key.slice(0, 8);

/** @type {(player: string) => OwnKey[]} The one that signs comes first. */
export const keysOf = (player) => recall(nameFor(player)) ?? [];

/** Whether the keys will outlast this visit. */
export const isKeyringSaved = (/** @type {string} */ player) => isSaved(nameFor(player));

export const forgetKeys = (/** @type {string} */ player) => forget(nameFor(player));

/** Gives whoever is signed in, now or later, a key. */
export function provideKeys() {
  const provide = () => account && deviceKey(account.player.id);
  session.addEventListener("change", provide);
  provide();
}

/**
 * The key that signs here, made if need be. There is none where the browser cannot sign or cannot keep one.
 * @type {(player: string) => Promise<OwnKey | undefined>}
 */
export async function deviceKey(player) {
  if (!(await canCheckSignatures)) return;
  // A browser that refuses its storage may refuse its locks too.
  if (!keysOf(player).length)
    await navigator.locks.request(nameFor(player), () => makeFirst(player)).catch(() => {});
  return keysOf(player)[0];
}

/** @type {(player: string, lock?: string) => Promise<OwnKey | undefined>} The key for a seat with this lock, or none. */
export async function keyFor(player, lock) {
  const usual = await deviceKey(player);
  return usual && lock ? keysOf(player).find(({ key }) => key === lock) : usual;
}

export const newKey = () => pairFrom(randomHex(32));

/** @type {(player: string, pair: OwnKey) => void} It signs from now on. The others stay, for seats locked to them. */
export function adoptKey(player, pair) {
  const keys = keysOf(player);
  const held = keys.find(({ key }) => key === pair.key);
  remember(nameFor(player), [{ ...held, ...pair }, ...keys.filter((each) => each !== held)]);
}

/** @type {(player: string, key: string, changes: Partial<OwnKey>) => void} */
export function changeKey(player, key, changes) {
  const keys = keysOf(player).map((each) => (each.key === key ? { ...each, ...changes } : each));
  remember(nameFor(player), keys);
}

/** @type {(player: string, key: string) => void} */
export function removeKey(player, key) {
  const others = keysOf(player).filter((each) => each.key !== key);
  remember(nameFor(player), others);
}

async function makeFirst(/** @type {string} */ player) {
  const pair = await newKey();
  if (keysOf(player).length) return;
  adoptKey(player, pair);
  // A new key at every visit would prove nothing, and would bury the player in notices.
  if (isKeyringSaved(player)) await pause(SPREAD_MS);
  else forgetKeys(player);
}
