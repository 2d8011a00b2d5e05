/** Checks C2SP signed notes and cosignatures, and RFC 9162 inclusion proofs. */
import { isValid } from "../signing/ed25519.js";
import { digest, fromBase64, hex, sha256, utf8 } from "./bytes.js";

const KEY = /^([^\s+]+)\+([0-9a-f]{8})\+(\S+)$/;
const LAST_SECOND = 253_402_300_799; // of the year 9999

/** @type {Map<string, Promise<boolean[]>>} A page looks at every receipt after every move, but verifies each once. */
const signedReceipts = new Map();

/** What a note says, whoever signed it. */
export const textOf = (/** @type {string} */ note) => note.slice(0, note.lastIndexOf("\n\n") + 1);

export function readReceipt(/** @type {string} */ note) {
  const [, stream, seq, hash] =
    /^vortejo receipt 1\n\S+\n(\S+)\n(\d+)\n([0-9a-f]{64})\n$/.exec(textOf(note)) ?? [];
  return { stream, seq: Number(seq), hash };
}

/** Browsers offer WebCrypto only over HTTPS or on localhost, and older ones have no Ed25519. */
export const canCheckSignatures = crypto.subtle
  ?.generateKey("Ed25519", false, ["sign", "verify"])
  .then(Boolean, () => false);

/** The name that a server's or a witness's key gives itself. */
export const nameOfKey = (/** @type {string} */ key) => key.split("+")[0];

/** @type {(note: string, key: string) => Promise<boolean>} */
export async function isSignedBy(note, key) {
  const [signature] = claimsOf(note, key);
  return signature !== undefined && holds(key, signature, textOf(note));
}

/**
 * When a witness cosigned a note: undefined if no line claims that it did, and null if such a line is false.
 * @type {(note: string, key: string) => Promise<string | null | undefined>}
 */
export async function cosignedAt(note, key) {
  const times = [];
  for (const claim of claimsOf(note, key)) {
    const seconds = Number.parseInt(hex(claim.slice(0, 8)), 16);
    const text = `cosignature/v1\ntime ${seconds}\n${textOf(note)}`;
    if (!(seconds > 0 && seconds <= LAST_SECOND && (await holds(key, claim.slice(8), text)))) return null;
    times.push(new Date(seconds * 1000).toISOString());
  }
  return times.sort()[0];
}

/** @type {(receipt: string, entries: Entry[], keys: string[]) => Promise<boolean>} Whether it is signed, and names one of them. */
export async function vouches(receipt, entries, keys) {
  const { stream, seq, hash } = readReceipt(receipt);
  const event = entries[seq - 1]?.event;
  if (!event || event.stream !== stream || (await digest(event)) !== hash) return false;
  const question = `${keys} ${receipt}`;
  if (!signedReceipts.has(question))
    signedReceipts.set(question, Promise.all(keys.map((each) => isSignedBy(receipt, each))));
  return Boolean((await signedReceipts.get(question))?.includes(true));
}

/** @type {(leaf: string, ledger: NonNullable<GameRecord["ledger"]>) => Promise<boolean>} */
export async function isIncluded(leaf, { index, proof, checkpoint }) {
  const [, size, root = ""] = textOf(checkpoint).split("\n");
  const siblings = proof.map(fromBase64);
  let hash = await sha256(Uint8Array.of(0), utf8(leaf));
  let [node, last] = [index, Number(size) - 1];
  if (!(Number.isSafeInteger(last) && node >= 0 && node <= last)) return false;
  for (; last > 0; [node, last] = [Math.floor(node / 2), Math.floor(last / 2)]) {
    const isRight = node % 2 === 1;
    if (!isRight && node === last) continue; // It has no sibling, and rises unchanged.
    const sibling = siblings.shift();
    if (!sibling) return false;
    hash = await sha256(Uint8Array.of(1), ...(isRight ? [sibling, hash] : [hash, sibling]));
  }
  return siblings.length === 0 && hex(hash) === hex(fromBase64(root));
}

/** @type {(note: string, key: string) => import("./bytes.js").Bytes[]} The key's lines, each without its id. */
function claimsOf(note, key) {
  const [, name, id] = KEY.exec(key) ?? [];
  return note
    .slice(textOf(note).length + 1)
    .split("\n")
    .filter((line) => line.startsWith(`— ${name} `))
    .map((line) => fromBase64(line.split(" ")[2]))
    .filter((bytes) => hex(bytes.slice(0, 4)) === id)
    .map((bytes) => bytes.slice(4));
}

/** @type {(key: string, signature: import("./bytes.js").Bytes, text: string) => Promise<boolean>} */
const holds = (key, signature, text) =>
  isValid(fromBase64(KEY.exec(key)?.[3] ?? "").slice(1), utf8(text), signature);
