/** Remembers the server's witnesses, so that they can be reached when it cannot, and asks them for stamps. */
import { get, tolerate } from "../core/api.js";
import { recall, remember } from "../core/storage.js";
import { randomHex } from "./bytes.js";
import { cosignedAt, textOf } from "./notes.js";

/** @typedef {Api["WitnessState"]} Witness */
/** @typedef {{ stamps: boolean, isConfirmed: boolean, until: number }} Trial `isConfirmed`: it has signed, at its URL, with its key. */

const PATIENCE_MS = 5000;
const LONGEST_STAMP = 2048;
const MOST_REMEMBERED = 16;
const AFTER_SUCCESS_MS = 24 * 3600_000;
const AFTER_FAILURE_MS = 5 * 60_000;

/** @type {Promise<Witness[] | undefined> | undefined} */
let listing;

/** @type {Map<string, Promise<Trial>>} */
const underWay = new Map();

export const hostOf = (/** @type {Witness} */ { url }) => new URL(url).host;

/** @returns {Witness[] | undefined} */
export const rememberedWitnesses = () => recall("witnesses") ?? undefined;

/** Former ones too, or a server could drop its witnesses just before it cheats. Undefined if it has never said. */
export async function witnessesToAsk() {
  const listed = rememberedWitnesses() ?? (await witnesses());
  return listed && [...listed, ...formerWitnesses()];
}

/** @returns {Witness[]} */
const formerWitnesses = () => recall("former-witnesses") ?? [];

/** As the server lists them or, while it does not answer, as it last did. Undefined if it never has. */
export function witnesses(afresh = false) {
  if (afresh || !listing) listing = list();
  return listing;
}

/**
 * Has the witness stamp a hash. Undefined if it is away, or gives anything but its true stamp of that hash.
 * @type {(witness: Witness, hash: string) => Promise<{ stamp: string, at: string } | undefined>}
 */
export async function askForStamp({ key, url }, hash) {
  const stamp = await fetch(`${url}/stamp`, {
    method: "POST",
    body: hash,
    credentials: "omit",
    redirect: "error",
    referrerPolicy: "no-referrer",
    signal: AbortSignal.timeout(PATIENCE_MS),
  })
    .then(shortText)
    .catch(() => "");
  const at = textOf(stamp) === `vortejo stamp 1\nsha256:${hash}\n` && (await cosignedAt(stamp, key));
  return at ? { stamp, at } : undefined;
}

/**
 * The server could put any host beside a key of its own, so the witness itself is asked, though seldom.
 * @type {(witness: Witness) => Promise<Trial>}
 */
export function tryOut(witness) {
  const name = `witness.${witness.key} ${witness.url}`;
  /** @type {Trial | null} */
  const last = recall(name);
  if (last && Date.now() < last.until) return Promise.resolve(last);
  const trial =
    underWay.get(name) ??
    askForStamp(witness, randomHex(32)).then((given) => {
      const stamps = given !== undefined;
      const until = Date.now() + (stamps ? AFTER_SUCCESS_MS : AFTER_FAILURE_MS);
      remember(name, { stamps, isConfirmed: stamps || Boolean(last?.isConfirmed), until });
      underWay.delete(name);
      return recall(name);
    });
  underWay.set(name, trial);
  return trial;
}

async function list() {
  /** @type {Witness[] | undefined} */
  const listed = (await get("/ledger/witnesses").catch(tolerate))?.witnesses;
  if (!listed) return rememberedWitnesses();
  const usable = listed.filter(({ url }) => /^https?:\/\//.test(url) && URL.canParse(url));
  const isDropped = (/** @type {Witness} */ old) =>
    !usable.some(({ key, url }) => key === old.key && url === old.url);
  const former = [...formerWitnesses(), ...(rememberedWitnesses() ?? [])].filter(isDropped);
  remember("former-witnesses", former.slice(0, MOST_REMEMBERED));
  remember("witnesses", usable);
  return usable;
}

/** Empty if the answer is a refusal, or too long to be a stamp. */
async function shortText(/** @type {Response} */ response) {
  const reader = response.ok && response.body?.pipeThrough(new TextDecoderStream()).getReader();
  if (!reader) return "";
  for (let text = ""; text.length <= LONGEST_STAMP; ) {
    const { value, done } = await reader.read();
    if (done) return text;
    text += value;
  }
  await reader.cancel();
  return "";
}
