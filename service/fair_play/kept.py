"""Keeps each player's tally of each finished game, and finds the games that have none yet."""

from collections.abc import Collection, Mapping

from asyncpg import Record
from msgspec import Struct
from msgspec.structs import astuple

from events.event import PlayerId
from events.game import GameCreated
from events.store.database import Database
from projections.fair_play.comparison import Career
from projections.fair_play.tally import Tally

# Bots and erased players have no account, and so no tallies.
_UNCOUNTED = """
    SELECT game, seat.player FROM lobby JOIN lobby_people AS seat USING (position)
    JOIN players ON players.id = seat.player
    WHERE lobby.status = 'ended'
      AND NOT EXISTS (SELECT FROM fair_play AS own WHERE own.player = seat.player AND own.game = lobby.game)
"""


class CountedGame(Struct, frozen=True):
    game: str
    ruleset: str
    dictionary: str
    tally: Tally


class Uncounted(Struct, frozen=True):
    """Finished games that are not in the figures."""

    waiting: int
    failed: int


async def save(db: Database, game: str, terms: GameCreated, tallies: Mapping[PlayerId, Tally]) -> None:
    """Another server may have been first, or a player may have been erased meanwhile."""
    await db.executemany(
        """INSERT INTO fair_play SELECT id, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11
           FROM players WHERE id = $1 FOR KEY SHARE ON CONFLICT DO NOTHING""",
        [
            (player, game, terms.ruleset, terms.dictionary.name, *astuple(tally))
            for player, tally in tallies.items()
        ],
    )


async def games_of(db: Database, player: PlayerId) -> list[CountedGame]:
    rows = await db.fetch(
        "SELECT * FROM fair_play WHERE player = $1 ORDER BY ruleset, dictionary, game", player
    )
    return [CountedGame(row["game"], row["ruleset"], row["dictionary"], _tally(row)) for row in rows]


async def others(db: Database, player: PlayerId, ruleset: str, dictionary: str) -> list[Career]:
    """Suspended accounts and declared bots are no measure of how people play."""
    rows = await db.fetch(
        """SELECT count(*) AS games, sum(turns) AS turns, sum(best) AS best, sum(words) AS words,
                  sum(rare) AS rare, sum(hits) AS hits, sum(expected) AS expected, sum(variance) AS variance
           FROM fair_play JOIN players ON players.id = player
           WHERE player <> $1 AND ruleset = $2 AND dictionary = $3 AND turns > 0
             AND NOT suspended AND NOT automated
           GROUP BY player""",
        player,
        ruleset,
        dictionary,
    )
    return [Career(row["games"], _tally(row)) for row in rows]


async def next_to_count(
    db: Database, first: Collection[PlayerId], failed: Collection[str], limit: int
) -> list[str]:
    """The games of `first` come first. The rest is left to chance, so that what has been counted is a fair
    sample, and two servers seldom take the same game.
    """
    rows = await db.fetch(
        f"""SELECT game FROM ({_UNCOUNTED}) AS uncounted WHERE game <> ALL($2::text[])
            GROUP BY game ORDER BY bool_or(player = ANY($1::text[])) DESC, random() LIMIT $3""",
        list(first),
        list(failed),
        limit,
    )
    return [row["game"] for row in rows]


async def uncounted(db: Database, player: PlayerId, failed: Collection[str]) -> tuple[Uncounted, Uncounted]:
    """Of the player's games, and of all the others."""
    rows = await db.fetch(
        f"""SELECT own, count(*) FILTER (WHERE NOT failed), count(*) FILTER (WHERE failed)
            FROM (SELECT bool_or(player = $1) AS own, game = ANY($2::text[]) AS failed
                  FROM ({_UNCOUNTED}) AS uncounted GROUP BY game) AS games GROUP BY own""",
        player,
        list(failed),
    )
    found = {own: Uncounted(*counts) for own, *counts in rows}
    return found.get(True, Uncounted(0, 0)), found.get(False, Uncounted(0, 0))


def _tally(row: Record) -> Tally:
    return Tally(**{name: row[name] for name in Tally.__struct_fields__})
