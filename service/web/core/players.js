/** Names players and results in a sentence. */
import { isolated, listOf, phrases } from "./language.js";
import { mySeat } from "./session.js";

const t = phrases("core/players");

/** Tells a game's bots apart. They take its first seats, and an id ends in its seat, so all but the first have a number. */
export function botNumber(/** @type {Person | null} */ player) {
  const seat = player?.bot ? Number(player.id.split("-").at(-1)) : 0;
  return seat > 0 ? ` #${seat + 1}` : "";
}

export function nameOf(/** @type {Person | null} */ player) {
  if (!player) return t("empty");
  if (player.bot) return t("bot", { level: player.bot }) + botNumber(player);
  const name = isolated(player.name);
  return player.automated ? t("automated", { name }) : name;
}

/** The server reads an id before a name, so a name that could be someone's id is not used. */
export const profilePath = (/** @type {Person} */ { id, name }) =>
  `/players/${/^[a-z2-7]{12}$/.test(name) ? id : encodeURIComponent(name)}`;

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
