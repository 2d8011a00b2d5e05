/** Signs a player's actions and sends them. */
import { insist } from "../core/api.js";

/** Fires `undelivered`, whose `detail` is `{ stream, of }`, for a signed move that is worth a stamp. */
export const deliveries = new EventTarget();

/** @type {(game: import("../game/live.js").LiveGame, action: Record<string, unknown>) => Promise<Json>} */
export const sendAction = (game, action) =>
  insist(`${game.path}/actions`, { turn: game.view.turn, ...action });
