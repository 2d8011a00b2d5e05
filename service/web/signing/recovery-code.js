/** Spells a key's secret for copying by hand, with a check against slips, and reads it back. */
import { Problem } from "../core/api.js";
import { hex, sha256 } from "../proof/bytes.js";
import { fromHex } from "./ed25519.js";

const CROCKFORD = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
/** 32 bytes of seed and 3 of its hash, at 5 bits each. */
const SIGNS = 56;
const DECORATION = /[\s\p{Dash}\p{Quotation_Mark}\p{Format}`]/gu;

/** @type {(seed: string) => Promise<string>} */
export async function recoveryCode(seed) {
  const digits = BigInt(`0x${seed}${await checkOf(seed)}`)
    .toString(32)
    .padStart(SIGNS, "0");
  return digits.replace(/./g, (digit) => CROCKFORD[parseInt(digit, 32)]).replace(/.{4}(?!$)/g, "$&-");
}

/** @type {(typed: string) => Promise<string>} The seed in a code, or in a whole link that ends with one. */
export async function seedIn(typed) {
  const bare = typed
    .slice(typed.lastIndexOf("#") + 1)
    .normalize("NFKC")
    .replace(DECORATION, "");
  const signs = [...bare.toUpperCase().replaceAll("O", "0").replace(/[IL]/g, "1")];
  const stray = signs.find((sign) => !CROCKFORD.includes(sign));
  if (stray) throw unreadable("code_sign", { sign: stray });
  if (signs.length !== SIGNS) throw unreadable("code_length", { wanted: SIGNS, count: signs.length });
  const number = signs.reduce((sum, sign) => sum * 32n + BigInt(CROCKFORD.indexOf(sign)), 0n);
  const digits = number.toString(16).padStart((SIGNS * 5) / 4, "0");
  const [seed, check] = [digits.slice(0, 64), digits.slice(64)];
  if (check !== (await checkOf(seed))) throw unreadable("code_mistake");
  return seed;
}

const checkOf = async (/** @type {string} */ seed) => hex((await sha256(fromHex(seed))).slice(0, 3));

/** @type {(code: string, facts?: Facts) => Problem} */
const unreadable = (code, facts) => new Problem({ status: 422, code, detail: code, facts });
