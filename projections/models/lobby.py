"""The read model behind every list of games."""

from collections.abc import Collection, Sequence
from typing import get_args

import msgspec
from msgspec import Struct

from events.event import PlayerId
from events.game import GameCreated
from events.instant import Instant
from events.store.database import Connection, Database
from games.seats import bot_level
from games.state import Status
from projections.follow import Logged, ReadModel
from projections.listing import Listing, begin_listing, update_listing

_decode = msgspec.json.Decoder(Listing).decode
_BEYOND_ALL = 2**63 - 1
_AFTER_ALL_ENDINGS = "~"
_SHOWN = """position <> ALL($3::bigint[])
    AND (NOT unlisted OR (SELECT true FROM lobby_people WHERE position = lobby.position AND player = $4))"""
_OWN_GAMES = f"""SELECT position, (SELECT listing FROM lobby WHERE position = own.position)
    FROM lobby_people AS own
    WHERE ($5::text IS NULL OR $5 = (SELECT ruleset FROM lobby WHERE position = own.position))
      AND (status <> 'open' OR (SELECT {_SHOWN} FROM lobby WHERE position = own.position))"""


class Row(Struct, frozen=True):
    position: int  # of the game's creation in the ledger; lists go by it, newest first
    listing: Listing


async def page(
    db: Database,
    *,
    status: Status | None,
    player: PlayerId | None,
    before: int | None,
    limit: int,
    tournament: str | None = None,
    ruleset: str | None = None,
    hidden: Collection[int] = (),
    viewer: PlayerId | None = None,
) -> list[Row]:
    """`hidden` are the positions of open games to leave out. Of the unlisted, only `viewer`'s own are shown.

    The narrowest filter is written as a range of its index. Given `status = $5`, the planner may rather walk
    all games from the newest and skip the others, which takes longer with each game that ends.
    """
    bounds = _BEYOND_ALL if before is None else before, limit
    shown = *bounds, hidden, viewer
    if tournament:
        rows = await db.fetch(
            """SELECT position, listing FROM lobby
               WHERE tournament >= $3 AND (tournament, position) < ($3, $1)
                 AND coalesce(status = $4, true) AND coalesce(ruleset = $5, true)
                 AND ($6::text IS NULL
                      OR (SELECT true FROM lobby_people WHERE position = lobby.position AND player = $6))
               ORDER BY tournament DESC, position DESC LIMIT $2""",
            *bounds,
            tournament,
            status,
            ruleset,
            player,
        )
    elif player and status:
        rows = await db.fetch(
            f"""{_OWN_GAMES} AND player = $6 AND status >= $7 AND (status, position) < ($7, $1)
                ORDER BY status DESC, position DESC LIMIT $2""",
            *shown,
            ruleset,
            player,
            status,
        )
    elif player:
        rows = await db.fetch(
            f"""{_OWN_GAMES} AND player >= $6 AND (player, position) < ($6, $1)
                ORDER BY player DESC, position DESC LIMIT $2""",
            *shown,
            ruleset,
            player,
        )
    elif ruleset:
        rows = await db.fetch(
            f"""SELECT position, listing FROM unnest($6::text[]) AS wanted, LATERAL (
                    SELECT position, listing FROM lobby
                    WHERE (ruleset, status) >= ($5, wanted) AND (ruleset, status, position) < ($5, wanted, $1)
                      AND {_SHOWN}
                    ORDER BY ruleset DESC, status DESC, position DESC LIMIT $2) AS newest
                ORDER BY position DESC LIMIT $2""",
            *shown,
            ruleset,
            [status] if status else get_args(Status),
        )
    elif status:
        rows = await db.fetch(
            f"""SELECT position, listing FROM lobby
                WHERE status >= $5 AND (status, position) < ($5, $1) AND {_SHOWN}
                ORDER BY status DESC, position DESC LIMIT $2""",
            *shown,
            status,
        )
    else:
        rows = await db.fetch(
            f"""SELECT position, listing FROM lobby WHERE position < $1 AND {_SHOWN}
                ORDER BY position DESC LIMIT $2""",
            *shown,
        )
    return [Row(position, _decode(listing)) for position, listing in rows]


async def page_by_ending(
    db: Database, *, player: PlayerId | None, before: int | None, limit: int
) -> list[Row]:
    """Finished games, from the last to end. `before` is the position of the game that they follow."""
    ending = _AFTER_ALL_ENDINGS
    if before is not None:
        ending = await db.fetchval("SELECT disputes_until FROM lobby WHERE position = $1", before)
    bounds = ending, before or 0, limit
    if player:
        rows = await db.fetch(
            """SELECT position, (SELECT listing FROM lobby WHERE position = own.position)
               FROM lobby_people AS own
               WHERE player = $4 AND disputes_until IS NOT NULL AND (disputes_until, position) < ($1, $2)
               ORDER BY disputes_until DESC, position DESC LIMIT $3""",
            *bounds,
            player,
        )
    else:
        rows = await db.fetch(
            """SELECT position, listing FROM lobby
               WHERE disputes_until IS NOT NULL AND (disputes_until, position) < ($1, $2)
               ORDER BY disputes_until DESC, position DESC LIMIT $3""",
            *bounds,
        )
    return [Row(position, _decode(listing)) for position, listing in rows]


async def unfinished(db: Database, player: PlayerId) -> list[Listing]:
    """A player's open and running games."""
    rows = await db.fetch(
        """SELECT listing FROM lobby_people JOIN lobby USING (position)
           WHERE player = $1 AND lobby_people.status IN ('open', 'playing') ORDER BY position""",
        player,
    )
    return [_decode(row["listing"]) for row in rows]


async def waiting_for_bots(db: Database) -> list[Listing]:
    rows = await db.fetch("SELECT listing FROM lobby WHERE bot_to_move ORDER BY position")
    return [_decode(row["listing"]) for row in rows]


async def find(db: Database, games: Collection[str]) -> dict[str, Row]:
    rows = await db.fetch(
        "SELECT game, position, listing FROM lobby WHERE game = ANY($1::text[])", list(games)
    )
    return {game: Row(position, _decode(listing)) for game, position, listing in rows}


async def _apply(connection: Connection, appends: Sequence[Logged]) -> None:
    rows = await find(connection, {append.stream for append in appends})
    before = {game: _filed_under(row.listing) for game, row in rows.items()}
    for append in appends:
        for recorded in append.events:
            if append.stream in rows:
                update_listing(rows[append.stream].listing, recorded)
            elif isinstance(recorded.event, GameCreated):
                listing = begin_listing(append.stream, recorded.at, recorded.event)
                rows[append.stream] = Row(append.position, listing)
    await _save(connection, list(rows.values()))
    if refiled := [row for game, row in rows.items() if before.get(game) != _filed_under(row.listing)]:
        await _save_people(connection, refiled)


def _filed_under(listing: Listing) -> tuple[Status, int]:
    return listing.status, len(listing.players)


async def _save(connection: Connection, rows: Sequence[Row]) -> None:
    await connection.execute(
        """INSERT INTO lobby
               (game, position, status, bot_to_move, listing, ruleset, tournament, unlisted, disputes_until)
           SELECT * FROM unnest(
               $1::text[], $2::bigint[], $3::text[], $4::boolean[], $5::bytea[], $6::text[], $7::text[],
               $8::boolean[], $9::text[])
           ON CONFLICT (game) DO UPDATE
           SET status = excluded.status, bot_to_move = excluded.bot_to_move, listing = excluded.listing,
               unlisted = excluded.unlisted, disputes_until = excluded.disputes_until""",
        [row.listing.id for row in rows],
        [row.position for row in rows],
        [row.listing.status for row in rows],
        [bool((mover := row.listing.mover) and bot_level(mover)) for row in rows],
        [msgspec.json.encode(row.listing) for row in rows],
        [row.listing.ruleset for row in rows],
        [row.listing.tournament and row.listing.tournament.stream for row in rows],
        [row.listing.is_unlisted for row in rows],
        [_disputes_until(row.listing) for row in rows],
    )


async def _save_people(connection: Connection, rows: Sequence[Row]) -> None:
    await connection.execute(
        "DELETE FROM lobby_people WHERE position = ANY($1::bigint[])", [row.position for row in rows]
    )
    people = [(row, player) for row in rows for player in row.listing.people]
    await connection.execute(
        """INSERT INTO lobby_people (position, player, status, disputes_until)
           SELECT * FROM unnest($1::bigint[], $2::text[], $3::text[], $4::text[])""",
        [row.position for row, _ in people],
        [player for _, player in people],
        [row.listing.status for row, _ in people],
        [_disputes_until(row.listing) for row, _ in people],
    )


def _disputes_until(listing: Listing) -> Instant | None:
    return listing.ending.disputes_until if listing.ending else None


MODEL = ReadModel.of_tables("lobby", ("lobby_people", "lobby"), _apply)
