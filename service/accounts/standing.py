"""Reads what decides who may act on an account: its roles, its suspension, and whether mail reaches it."""

from collections.abc import Sequence
from functools import reduce
from typing import Annotated

from msgspec import Meta, Struct

from events.arbiters import ARBITERS_STREAM
from events.entry import read_event
from events.event import PlayerId
from events.instant import Instant, instant
from events.store.database import Database
from events.store.streams import read_stream
from games import arbiters
from projections.players.people import person_in
from projections.stream_kinds import ARBITERS
from projections.view import Person
from service.refusals import DamagedRecord, NotFound


class AccountStanding(Struct, frozen=True):
    player: Person
    joined: Instant
    suspended: bool
    muted: bool
    moderator: bool
    arbiter: bool
    has_mail: Annotated[bool, Meta(description="Whether they have a confirmed address")]

    @property
    def has_role(self) -> bool:
        return self.moderator or self.arbiter


async def hold_account(db: Database, player: PlayerId) -> bool:
    """Acts on one account take turns: each waits here for the transaction before. False if it is erased."""
    return bool(await db.fetchval("SELECT true FROM players WHERE id = $1 FOR NO KEY UPDATE", player))


async def standing_of(db: Database, player: PlayerId) -> AccountStanding:
    for found in await standings_of(db, [player]):
        return found
    raise NotFound(what="player")


async def standings_of(db: Database, players: Sequence[PlayerId]) -> list[AccountStanding]:
    """In the same order, without those who have no account."""
    appointed = await _appointed(db)
    rows = await db.fetch(
        """SELECT id, name, automated, joined, suspended, muted,
                  EXISTS (SELECT FROM moderators WHERE player = id) AS moderator,
                  EXISTS (SELECT FROM addresses WHERE player = id AND address IS NOT NULL) AS has_mail
           FROM unnest($1::text[]) WITH ORDINALITY AS asked (id, place) JOIN players USING (id)
           ORDER BY place""",
        players,
    )
    return [
        AccountStanding(
            player=person_in(row),
            joined=instant(row["joined"]),
            suspended=row["suspended"],
            muted=row["muted"],
            moderator=row["moderator"],
            arbiter=row["id"] in appointed,
            has_mail=row["has_mail"],
        )
        for row in rows
    ]


async def _appointed(db: Database) -> arbiters.Arbiters:
    """Not through the journal, which would wait for a second connection while a transaction holds this."""
    stored = await read_stream(db, ARBITERS_STREAM)
    if not stored.is_intact:
        raise DamagedRecord(record=f"/api/v1{ARBITERS.record_path}")
    return reduce(arbiters.evolve, map(read_event, stored.entries), arbiters.NOBODY)
