/** Pins the server's key at first sight, and follows it only through endorsed rotations. */
import { get } from "../core/api.js";
import { recall, remember } from "../core/storage.js";
import { isSignedBy, textOf } from "./notes.js";

/** @returns {string[]} Oldest first. */
export const pinnedKeys = () => recall("keys") ?? [];

export const trust = (/** @type {string} */ key) => remember("keys", [...pinnedKeys(), key]);

export async function pinKey() {
  if (pinnedKeys().length === 0) trust((await get("/ledger/key")).trim());
}

/** Whether the key is a pinned one, after pinning each that a pinned one has endorsed. */
export async function isTrusted(/** @type {string} */ wanted) {
  await pinKey();
  if (pinnedKeys().includes(wanted)) return true;
  for (const { key, endorsement } of (await get("/ledger/endorsements")).keys) {
    const old = pinnedKeys().at(-1) ?? "";
    const handsOn = endorsement && textOf(endorsement) === `vortejo key 1\n${old}\n${key}\n`;
    if (handsOn && (await isSignedBy(endorsement, old))) trust(key);
  }
  return pinnedKeys().includes(wanted);
}
