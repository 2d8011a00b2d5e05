/** Ed25519 by WebCrypto, checked as strictly as the record format asks. */
import { fromBase64, hex, utf8 } from "../proof/bytes.js";

/** @typedef {import("../proof/bytes.js").Bytes} Bytes */
/** @typedef {{ key: string, seed: string }} KeyPair The public key and the secret, in hex. */

/** WebCrypto takes a secret only in a wrapping. This is RFC 8410's, up to the seed. */
const PKCS8_START = "302e020100300506032b657004220420";
const PRIME = 2n ** 255n - 19n;
const GROUP_ORDER = 2n ** 252n + 27742317777372353535851937790883648493n;
const Y_OF_ORDER_8 = 0x05fc536d880238b13933c6d305acdfd5f098eff289f4c345b027b2c28f95e826n;
/** The eight points of small order have five values of y between them. */
const SMALL_ORDER = [0n, 1n, PRIME - 1n, Y_OF_ORDER_8, PRIME - Y_OF_ORDER_8];

/** No bytes, if the text is not lower-case hex. */
export const fromHex = (/** @type {string} */ text) =>
  Uint8Array.from(/^([0-9a-f]{2})+$/.test(text) ? (text.match(/../g) ?? []) : [], (pair) =>
    parseInt(pair, 16),
  );

/** @type {(seed: string) => Promise<KeyPair>} */
export async function pairFrom(seed) {
  const { x = "" } = await crypto.subtle.exportKey("jwk", await secretKey(seed));
  return { key: hex(fromBase64(x.replaceAll("-", "+").replaceAll("_", "/"))), seed };
}

/** @type {(pair: KeyPair, text: string) => Promise<string>} The signature, in base64. */
export async function signWith({ seed }, text) {
  const signature = await crypto.subtle.sign("Ed25519", await secretKey(seed), utf8(text));
  return btoa(String.fromCharCode(...new Uint8Array(signature)));
}

/**
 * WebCrypto alone accepts keys under which one signature fits any text.
 * @type {(key: Bytes, message: Bytes, signature: Bytes) => Promise<boolean>}
 */
export async function isValid(key, message, signature) {
  if (key.length !== 32 || signature.length !== 64) return false;
  const [r, s] = [signature.slice(0, 32), signature.slice(32)];
  if (!isStrong(key) || !isStrong(r) || numberIn(s) >= GROUP_ORDER) return false;
  const imported = await crypto.subtle.importKey("raw", key, "Ed25519", false, ["verify"]).catch(() => null);
  return imported !== null && crypto.subtle.verify("Ed25519", imported, signature, message);
}

const secretKey = (/** @type {string} */ seed) =>
  crypto.subtle.importKey("pkcs8", fromHex(PKCS8_START + seed), "Ed25519", true, ["sign"]);

/** Whether a point is canonical and not of small order. */
function isStrong(/** @type {Bytes} */ point) {
  const y = BigInt.asUintN(255, numberIn(point));
  return y < PRIME && !SMALL_ORDER.includes(y);
}

const numberIn = (/** @type {Bytes} */ littleEndian) => BigInt(`0x${hex(littleEndian.toReversed())}`);
