/** Creates and joins games, keeping the server's commitment before adding this browser's entropy. */
import { get, insist } from "../core/api.js";
import { go } from "../core/router.js";
import { account, mySeat } from "../core/session.js";
import { forget, recall, remember } from "../core/storage.js";
import { refreshWaiting } from "../core/waiting.js";
import { requireAccount } from "../frame/sign-in.js";
import { randomHex } from "../proof/bytes.js";
import { keepReceipt } from "../proof/kept.js";
import { pinKey } from "../proof/keys.js";
import { FORMAT, partyAt, perform, requireFormat } from "../signing/actions.js";

const RESUME_MS = 10 * 60_000;

const attemptName = () => `starting.${account?.player.id}`;

/** Creates a game, takes a seat in it and goes there. */
export async function startGame(/** @type {NewGame} */ terms) {
  if (!(await requireAccount())) return;
  await takeSeat(await create({ ...terms, format: FORMAT, creator_joins: true }), requireFormat);
}

export async function joinGame(/** @type {string} */ id) {
  if (await requireAccount()) await takeSeat(await get(`/games/${id}`));
}

/** @type {(terms: NewGame) => Promise<View>} Asking again after a cut, even in another tab, gives the same game. */
async function create(terms) {
  const [earlier, asked] = [recall(attemptName()), JSON.stringify(terms)];
  if (earlier?.asked === asked && Date.now() < earlier.until) {
    const view = await send(terms, earlier.key);
    if (view.status === "open" || view.status === "playing") return view;
  }
  const key = randomHex(16);
  remember(attemptName(), { asked, key, until: Date.now() + RESUME_MS });
  return send(terms, key);
}

/** @type {(terms: NewGame, key: string) => Promise<View>} */
async function send(terms, key) {
  const view = await insist("/games", terms, { headers: { "Idempotency-Key": key } });
  keepReceipt(view.id, view.receipt);
  return view;
}

/** @type {(view: View, check?: typeof requireFormat) => Promise<void>} */
async function takeSeat(view, check) {
  if (!account) return;
  const [{ id }, path] = [account.player, `/games/${view.id}`];
  await pinKey();
  if (mySeat(view) < 0) {
    const party = await partyAt(path, id);
    check?.(party);
    await perform(party, { type: "join" }, view);
  }
  if (view.creator === id) forget(attemptName());
  refreshWaiting();
  await go(path === location.pathname ? path + location.hash : path);
}
