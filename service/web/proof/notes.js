/** Checks C2SP signed notes and RFC 9162 inclusion proofs. */
import { fromBase64, hex, sha256, utf8 } from "./bytes.js";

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

/** @type {(note: string, key: string) => Promise<boolean>} */
export async function isSignedBy(note, key) {
  const [, name, id, encoded = ""] = /^([^\s+]+)\+([0-9a-f]{8})\+(\S+)$/.exec(key) ?? [];
  const publicBytes = fromBase64(encoded).slice(1);
  const publicKey = await crypto.subtle
    .importKey("raw", publicBytes, "Ed25519", false, ["verify"])
    .catch(() => null);
  const text = textOf(note);
  const signature = note
    .slice(text.length + 1)
    .split("\n")
    .filter((line) => line.startsWith(`— ${name} `))
    .map((line) => fromBase64(line.split(" ")[2]))
    .find((bytes) => hex(bytes.slice(0, 4)) === id);
  if (!publicKey || !signature) return false;
  return crypto.subtle.verify("Ed25519", publicKey, signature.slice(4), utf8(text));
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
