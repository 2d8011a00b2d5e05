/** Reads a tournament's view. */

/** The guests who could still join. */
export const awaited = (/** @type {Tournament} */ { status, invited, entrants }) =>
  status === "open" ? invited.filter(({ id }) => !entrants.some(({ player }) => player.id === id)) : [];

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
