/** Reads a tournament's view. */

/** The guests who could still join. */
export const awaited = (/** @type {Tournament} */ { status, invited, entrants }) =>
  status === "open" ? invited.filter(({ id }) => !entrants.some(({ player }) => player.id === id)) : [];

export const inPlay = (/** @type {Tournament} */ { rounds }) =>
  rounds.flatMap(({ round, tables }) =>
    tables.filter(({ result }) => !result).map((game) => ({ ...game, round })),
  );

/** @type {(tournament: Tournament, id: string | null) => Person | null} */
export const entrant = ({ entrants }, id) => entrants.find(({ player }) => player.id === id)?.player ?? null;
