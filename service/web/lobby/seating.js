/** Creates and joins games, keeping the server's commitment before adding this browser's entropy. */
import { get, insist } from "../core/api.js";
import { go } from "../core/router.js";
import { account } from "../core/session.js";
import { refreshWaiting } from "../core/waiting.js";
import { requireAccount } from "../frame/sign-in.js";
import { randomHex } from "../proof/bytes.js";
import { keepCommitment, keepReceipt } from "../proof/kept.js";
import { pinKey } from "../proof/keys.js";

/** Creates a game, takes a seat in it and goes there. */
export async function startGame(/** @type {NewGame} */ terms) {
  if (!(await requireAccount())) return;
  const view = await insist("/games", terms, { headers: { "Idempotency-Key": randomHex(16) } });
  keepReceipt(view.id, view.receipt);
  await takeSeat(view);
}

export async function joinGame(/** @type {string} */ id) {
  if (await requireAccount()) await takeSeat(await get(`/games/${id}`));
}

async function takeSeat(/** @type {View} */ view) {
  if (!account) return;
  await pinKey();
  const isSeated = view.seats.some((seat) => seat.player?.id === account?.player.id);
  if (!isSeated) {
    const entropy = keepCommitment(view, account.player.id);
    keepReceipt(view.id, (await insist(`/games/${view.id}/join`, { entropy })).receipt);
  }
  refreshWaiting();
  await go(`/games/${view.id}`);
}
