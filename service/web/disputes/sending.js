/** Sends a dispute or a statement, with the stamps that this browser has kept of the game. */
import { Problem, post } from "../core/api.js";
import { h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { toast } from "../frame/notices.js";
import { bareStamp, keepReceipt, myStamps } from "../proof/kept.js";

const t = phrases("disputes/sending");

const MOST_STAMPS = 20;

const stampsToSend = (/** @type {string} */ game) => myStamps(game).slice(-MOST_STAMPS).map(bareStamp);

export function stampsHint(/** @type {string} */ game) {
  const count = stampsToSend(game).length;
  return count > 0 && h("p.notice", t("attached", { count }));
}

/**
 * A stamp that the server refuses is left out, so that it never keeps a player from being heard.
 * @type {(game: string, path: string, body: object) => Promise<Json>}
 */
export async function sendWithStamps(game, path, body) {
  const all = stampsToSend(game);
  for (let stamps = all; ; ) {
    try {
      const answer = await post(path, { ...body, ...(stamps.length > 0 && { stamps }) });
      keepReceipt(game, answer.receipt);
      if (stamps.length < all.length) toast(t("leftOut", { count: all.length - stamps.length }));
      return answer;
    } catch (error) {
      if (!(error instanceof Problem && [400, 413, 422].includes(error.status)) || stamps.length === 0)
        throw error;
      const others = stamps.filter((_, index) => index + 1 !== error.facts.number);
      stamps = others.length < stamps.length ? others : [];
    }
  }
}
