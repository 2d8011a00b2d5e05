"""Reads which keys have signed in a player's name."""

from collections.abc import Collection
from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from events.event import PlayerId
from events.instant import Instant
from events.store.database import Database
from games.signing import is_key

_COLUMNS = "key, first_used, last_used, count, game, tournament, seq, league"


class UsedKey(Struct, frozen=True):
    key: str
    first_used: Instant
    last_used: Instant
    count: Annotated[int, Meta(description="How many of this player's actions it has signed")]
    game: Annotated[str | None, Meta(description="Where it was first used, if in a game")]
    tournament: str | None
    seq: Annotated[int, Meta(description="Of its first event there")]
    league: str | None = None


KeyHistory: TypeAlias = dict[tuple[PlayerId, str], UsedKey]


async def used_keys(
    db: Database, player: PlayerId, before: int | None, limit: int | None
) -> dict[int, UsedKey]:
    """By the position of the first use, newest first. For the filter, see `lobby.page`."""
    rows = await db.fetch(
        f"""SELECT position, {_COLUMNS} FROM player_keys WHERE player >= $1 AND (player, position) < ($1, $2)
            ORDER BY player DESC, position DESC LIMIT $3""",
        player,
        2**63 - 1 if before is None else before,
        limit,
    )
    return {position: UsedKey(*used) for position, *used in rows}


async def count_keys(db: Database, player: PlayerId) -> int:
    count: int = await db.fetchval("SELECT count(*) FROM player_keys WHERE player = $1", player)
    return count


async def key_history(db: Database, players: Collection[PlayerId], keys: Collection[str]) -> KeyHistory:
    """Each of these keys, for each of these players who has used it."""
    rows = await db.fetch(
        f"""SELECT player, {_COLUMNS} FROM player_keys
            WHERE player = ANY($1::text[]) AND key = ANY($2::text[])""",
        list(players),
        [*filter(is_key, keys)],  # A forged event can hold any text.
    )
    return {(player, key): UsedKey(key, *used) for player, key, *used in rows}
