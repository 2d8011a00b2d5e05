/** Reads a tournament's view. */
import { account } from "../core/session.js";

/** What the API gives in place of a text that a moderator has removed, or that went with its author's account. */
const GONE = ["(removed)", "(erased)"];

/** @type {(owner: { organiser: Person }, text: string) => boolean} */
export const mayReport = ({ organiser }, text) => organiser.id !== account?.player.id && !GONE.includes(text);

/** The guests who could still join. */
export function awaited(/** @type {Tournament} */ { status, invited, late_guests, entrants }) {
  const guests = status === "open" ? invited : status === "playing" ? late_guests : [];
  return guests.filter(({ id }) => !entrants.some(({ player }) => player.id === id));
}

/** Those of them who have not declined. */
export const expected = (/** @type {Tournament} */ tournament) =>
  awaited(tournament).filter(({ id }) => !tournament.declined.some((guest) => guest.id === id));

export const active = (/** @type {Tournament} */ { entrants }) =>
  entrants.flatMap(({ player, status }) => (status === "active" ? player : []));

export const hasTimeLimit = (
  /** @type {Pick<Tournament, "round_seconds" | "ends">} */ { round_seconds, ends },
) => Boolean(round_seconds || ends);

/** Whether the standings wait for this game. One that is decided or annulled may still be in play. */
export const isAwaited = (/** @type {Pairing} */ { result, decided, annulled }) =>
  !result && !decided && !annulled;

export const inPlay = (/** @type {Tournament} */ { rounds }) =>
  rounds.flatMap(({ round, tables }) =>
    tables.filter(({ result }) => !result).map((game) => ({ ...game, round })),
  );

/** @type {(tournament: Tournament, player: string | undefined) => Pairing[]} In play: their turns first, by deadline. */
export function gamesOf(tournament, player) {
  const waits = (/** @type {Pairing} */ game) => Number(game.players[game.to_move ?? -1]?.id === player);
  return inPlay(tournament)
    .filter(({ players }) => players.some(({ id }) => id === player))
    .sort((a, b) => waits(b) - waits(a) || `${a.deadline}`.localeCompare(`${b.deadline}`));
}

/** @type {(tournament: Tournament, id: string | null) => Person | null} */
export const entrant = ({ entrants }, id) => entrants.find(({ player }) => player.id === id)?.player ?? null;
