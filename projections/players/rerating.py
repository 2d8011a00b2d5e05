"""Rates a long run of games again in pieces, while readers go on seeing the ratings from before.

1. The history that will change is copied to `former_history`, from the newest game back.
2. The games are rated a page at a time, with each player's latest rating put in `coming_ratings`.
   A game that ends or is ruled on meanwhile only moves the place to go on from.
3. With the last page, `ratings` takes those over, and readers see all the new numbers at once.
4. The copies are deleted.

Each piece is one transaction, which also notes in `reratings` how far the work has come.
"""

from collections.abc import Mapping

from events.store.database import Connection, Database
from projections.players.rating_pages import rate_page, take_coming_ratings

PAGES_A_COPY = 4  # Copying or deleting this many costs about as much as rating one.
_LOCK = "hashtext('rerating'), 0"


async def is_under_way(db: Database) -> bool:
    return bool(await db.fetchval("SELECT EXISTS (SELECT FROM reratings)"))


async def hold(connection: Connection) -> None:
    """Wait for the piece in hand, and let no other begin before this transaction ends."""
    await connection.execute(f"SELECT pg_advisory_xact_lock({_LOCK})")


async def put_off(connection: Connection, starts: Mapping[str, int], ledger_size: int) -> None:
    """Have each ruleset rated from its start on. The ratings now shown follow from `ledger_size` leaves,
    unless earlier work holds them further back.
    """
    await connection.execute(
        """INSERT INTO reratings (ruleset, ledger_size, kept_from, rate_from)
           SELECT ruleset, shown, shown, start
           FROM unnest($1::text[], $2::bigint[]) AS asked (ruleset, start),
                least($3, (SELECT min(ledger_size) FROM reratings)) AS shown
           ON CONFLICT (ruleset) DO UPDATE SET rate_from = least(reratings.rate_from, excluded.rate_from)""",
        list(starts),
        list(starts.values()),
        ledger_size,
    )


async def go_on(connection: Connection, page: int) -> bool:
    """Do one piece, unless someone else is at work, and say whether there may be more. `page` is in games."""
    if not await is_under_way(connection):
        return await _delete_copies(connection, page * PAGES_A_COPY)
    if not await connection.fetchval(f"SELECT pg_try_advisory_xact_lock({_LOCK})"):
        return True
    for ruleset, ledger_size, kept_from, start in await connection.fetch(
        "SELECT ruleset, ledger_size, kept_from, rate_from FROM reratings ORDER BY ruleset"
    ):
        if start < kept_from:
            await _copy(connection, ruleset, ledger_size, range(start, kept_from), page * PAGES_A_COPY)
            return True
        if games := await rate_page(connection, ruleset, start, page, "coming_ratings"):
            await connection.execute(
                "UPDATE reratings SET rate_from = $2 WHERE ruleset = $1", ruleset, games[-1].position + 1
            )
        if len(games) == page:
            return True
    await take_coming_ratings(connection)
    await connection.execute("DELETE FROM reratings")
    return True


async def _copy(connection: Connection, ruleset: str, ledger_size: int, positions: range, most: int) -> None:
    await connection.execute(
        """WITH latest AS MATERIALIZED (
               SELECT position, players FROM rated_games
               WHERE (ruleset, position) >= ($1, $3) AND (ruleset, position) < ($1, $4)
               ORDER BY ruleset DESC, position DESC LIMIT $5
           ), copied AS (
               INSERT INTO former_history SELECT $2, point.* FROM latest, unnest(players) AS seated, LATERAL (
                   SELECT * FROM rating_history
                   WHERE player = seated AND ruleset = $1 AND position = latest.position LIMIT 1) AS point)
           UPDATE reratings SET kept_from = coalesce((SELECT min(position) FROM latest), $3)
           WHERE ruleset = $1""",
        ruleset,
        ledger_size,
        positions.start,
        positions.stop,
        most,
    )
    if positions.stop == ledger_size:
        # The table is mostly empty, and every plan that was cached then would read all of it.
        await connection.execute("ANALYZE (SKIP_LOCKED) former_history")


async def _delete_copies(connection: Connection, most: int) -> bool:
    """It needs no lock, since it spares those of any work that has begun in the meantime."""
    done = await connection.execute(
        """DELETE FROM former_history WHERE ctid = ANY(ARRAY(
               SELECT ctid FROM former_history WHERE NOT EXISTS (SELECT FROM reratings)
               ORDER BY ledger_size LIMIT $1 FOR UPDATE SKIP LOCKED))""",
        most,
    )
    return done != "DELETE 0"
