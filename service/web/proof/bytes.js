/** Canonical JSON, hashes and the spellings of bytes. */

/** @typedef {Uint8Array<ArrayBuffer>} Bytes */

export const utf8 = (/** @type {string} */ text) => new TextEncoder().encode(text);

export const hex = (/** @type {Bytes} */ bytes) =>
  [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");

export const randomHex = (/** @type {number} */ bytes) => hex(crypto.getRandomValues(new Uint8Array(bytes)));

/** No bytes, if the text is not base64. */
export function fromBase64(/** @type {string} */ text) {
  try {
    return Uint8Array.from(atob(text), (sign) => sign.charCodeAt(0));
  } catch {
    return new Uint8Array();
  }
}

export async function sha256(/** @type {Bytes[]} */ ...parts) {
  const whole = parts.length === 1 ? parts[0] : Uint8Array.from(parts.flatMap((part) => [...part]));
  return new Uint8Array(await crypto.subtle.digest("SHA-256", whole));
}

/** @type {(value: Json) => string} RFC 8785, for values whose numbers are integers. */
export function canonical(value) {
  if (Array.isArray(value)) return `[${value.map(canonical).join(",")}]`;
  if (value === null || typeof value !== "object") return JSON.stringify(value);
  const members = Object.keys(value)
    .sort()
    .map((key) => `${JSON.stringify(key)}:${canonical(value[key])}`);
  return `{${members.join(",")}}`;
}

/** @type {WeakMap<object, Promise<string>>} */
const digests = new WeakMap();

/** The hash of an event or of what a seal hides. Neither ever changes, so each is hashed once. */
export function digest(/** @type {object} */ value) {
  const known = digests.get(value) ?? sha256(utf8(canonical(value))).then(hex);
  digests.set(value, known);
  return known;
}
