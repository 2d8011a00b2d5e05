/** Creates and joins games, keeping the server's commitment before adding this browser's entropy. */
import { get, insist } from "../core/api.js";
import { go } from "../core/router.js";
import { account } from "../core/session.js";
import { refreshWaiting } from "../core/waiting.js";
import { requireAccount } from "../frame/sign-in.js";
import { randomHex } from "../proof/bytes.js";
import { keepReceipt } from "../proof/kept.js";
import { pinKey } from "../proof/keys.js";
import { FORMAT, partyAt, perform, requireFormat } from "../signing/actions.js";

/** Creates a game, takes a seat in it and goes there. */
export async function startGame(/** @type {NewGame} */ terms) {
  if (!(await requireAccount())) return;
  const view = await insist(
    "/games",
    { ...terms, format: FORMAT },
    { headers: { "Idempotency-Key": randomHex(16) } },
  );
  keepReceipt(view.id, view.receipt);
  await takeSeat(view, requireFormat);
}

export async function joinGame(/** @type {string} */ id) {
  if (await requireAccount()) await takeSeat(await get(`/games/${id}`));
}

/** @type {(view: View, check?: typeof requireFormat) => Promise<void>} */
async function takeSeat(view, check) {
  if (!account) return;
  await pinKey();
  const isSeated = view.seats.some((seat) => seat.player?.id === account?.player.id);
  if (!isSeated) {
    const party = await partyAt(`/games/${view.id}`, account.player.id);
    check?.(party);
    await perform(party, { type: "join" }, view);
  }
  refreshWaiting();
  await go(`/games/${view.id}`);
}
