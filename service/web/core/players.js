/** Names players and results in a sentence. */
import { isolated, listOf, phrases } from "./language.js";
import { mySeat } from "./session.js";

const t = phrases("core/players");

export function nameOf(/** @type {Person | null} */ player) {
  if (!player) return t("empty");
  if (player.bot) return t("bot", { level: player.bot });
  const name = isolated(player.name);
  return player.automated ? t("automated", { name }) : name;
}

export const profilePath = (/** @type {Person} */ player) => `/players/${encodeURIComponent(player.name)}`;

export const everyone = (/** @type {Summary} */ game) =>
  game.seats.flatMap(({ player }) => (player ? [nameOf(player)] : [])).join(" – ");

/** @type {(game: Pick<Parties, "seats">, result: { winners: number[] }) => string} */
export function whoWon(game, { winners }) {
  const names = listOf(winners.map((seat) => nameOf(game.seats[seat].player)));
  if (winners.length === 0) return t("void");
  if (winners.length === game.seats.length) return t("draw");
  if (winners.length > 1) return t("shared", { names });
  return winners[0] === mySeat(game) ? t("youWon") : t("won", { names });
}
