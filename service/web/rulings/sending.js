/** Sends a ruling on several games, and then reads from the games themselves what became of it. */
import { insist, tolerate } from "../core/api.js";
import { account } from "../core/session.js";
import { keepReceipt } from "../proof/kept.js";
import { finishedGames, isAlreadySo } from "./games.js";

/**
 * @typedef {object} Outcome Each chosen game is in one of `ruled`, `already` and `left`, as it is now.
 * @property {import("./games.js").FinishedGame[]} games All the player's.
 * @property {ListedGame[]} ruled
 * @property {ListedGame[]} already
 * @property {ListedGame[]} left
 * @property {ListedGame[]} changed Those of `left` that have an event which the arbiter has not seen.
 * @property {unknown} failure
 */

const MOST_GAMES = 200;

/**
 * An answer may be lost though its rulings were stored, and a repeat then calls those games unchanged.
 * @param {Person} player
 * @param {ListedGame[]} chosen
 * @param {import("./games.js").Effect} effect
 * @param {string} reason
 * @returns {Promise<Outcome | undefined>} Nothing if the games cannot be read again.
 */
export async function ruleTogether(player, chosen, effect, reason) {
  const unchanged = new Set();
  let failure;
  try {
    for (let start = 0; start < chosen.length; start += MOST_GAMES) {
      const games = chosen.slice(start, start + MOST_GAMES).map(({ id, seq }) => ({ id, seen: seq }));
      /** @type {Api["Rulings"]} */
      const answer = await insist(`/players/${player.id}/rulings`, { games, effect, reason });
      for (const { game, receipt } of answer.ruled) keepReceipt(game, receipt);
      for (const id of answer.unchanged) unchanged.add(id);
    }
  } catch (error) {
    tolerate(error);
    failure = error;
  }
  const games = await finishedGames(player).catch(tolerate);
  if (!games) return;
  const before = new Map(chosen.map((game) => [game.id, game]));

  function fate(/** @type {ListedGame} */ game) {
    const was = before.get(game.id);
    if (!was) return "other";
    if (!(unchanged.has(game.id) || isAlreadySo(game, player, effect))) return "left";
    const isNew = game.seq > was.seq && !isAlreadySo(was, player, effect);
    return isNew && game.result?.ruling?.arbiter === account?.player.id ? "ruled" : "already";
  }
  const [ruled, already, left] = ["ruled", "already", "left"].map((wanted) =>
    games.filter((game) => fate(game) === wanted),
  );
  const changed = left.filter(({ id, seq }) => seq !== before.get(id)?.seq);
  return { games, ruled, already, left, changed, failure };
}
