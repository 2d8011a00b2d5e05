"""The read model behind a player's list of keys."""

from collections.abc import Sequence

from events.store.database import Connection
from projections.follow import Logged, ReadModel
from projections.players.signed_appends import by_player_and_key


async def _apply(connection: Connection, appends: Sequence[Logged]) -> None:
    """The erased have no account, and so no keys. The lock waits for an erasure under way."""
    rows = []
    for (player, key), uses in (await by_player_and_key(connection, appends)).items():
        first, times = uses[0], [use.append.at for use in uses]
        kinds = not (first.in_tournament or first.in_league), first.in_tournament, first.in_league
        where = *(first.append.stream if is_it else None for is_it in kinds), first.seq, first.append.position
        rows.append((player, key, first.append.at, max(times), len(uses), *where))
    if rows:
        await connection.execute(
            """INSERT INTO player_keys AS old
                   (player, key, first_used, last_used, count, game, tournament, league, seq, position)
               SELECT given.* FROM unnest($1::text[], $2::text[], $3::text[], $4::text[], $5::int[],
                                          $6::text[], $7::text[], $8::text[], $9::int[], $10::bigint[])
                                   AS given (player)
               JOIN players ON players.id = given.player FOR KEY SHARE OF players
               ON CONFLICT (player, key) DO UPDATE
               SET last_used = greatest(old.last_used, excluded.last_used),
                   count = old.count + excluded.count""",
            *zip(*rows, strict=True),
        )


MODEL = ReadModel.of_tables("player_keys", ("player_keys",), _apply)
