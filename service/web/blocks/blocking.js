/** Asks whom the signed-in player has blocked, and blocks or unblocks someone. */
import { call, get, insist, tolerate } from "../core/api.js";
import { phrases } from "../core/language.js";
import { nameOf } from "../core/players.js";
import { account } from "../core/session.js";
import { refreshWaiting } from "../core/waiting.js";
import { confirmed } from "../frame/dialog.js";
import { toast } from "../frame/notices.js";

const t = phrases("blocks/blocking");

/** @returns {Promise<Api["Block"][]>} */
export const myBlocks = async () => (account ? (await get("/me/blocks")).blocks : []);

/** Empty if the server does not say, so that a public page still opens. */
export async function blockedIds() {
  const blocks = await myBlocks().catch(tolerate);
  return new Set(blocks?.map(({ player }) => player.id));
}

/** Says whether the player went through with it. */
export async function block(/** @type {Person} */ player) {
  const name = nameOf(player);
  if (!(await confirmed(t("title", { name }), t("effect"), t("block"), "danger"))) return false;
  await insist(`/me/blocks/${player.id}`);
  toast(t("blocked", { name }));
  refreshWaiting();
  return true;
}

export async function unblock(/** @type {Person} */ player) {
  await call("DELETE", `/me/blocks/${player.id}`);
  toast(t("unblocked", { name: nameOf(player) }));
  refreshWaiting();
}
