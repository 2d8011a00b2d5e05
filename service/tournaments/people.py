"""Finds the player whom an organiser means."""

from collections.abc import Collection

from events.event import PlayerId
from events.store.database import Database
from service.people.directory import find_player
from service.play.new_games import UnknownPlayer


async def who_in(db: Database, known: Collection[PlayerId], name_or_id: str) -> PlayerId:
    """`known` may have erased players. Anyone else is found too, so that a removal can be repeated."""
    if name_or_id in known:
        return PlayerId(name_or_id)
    if named := await find_player(db, name_or_id):
        return named.id
    is_id = name_or_id.isascii() and name_or_id.isalnum()
    if is_id and await db.fetchval("SELECT true FROM players WHERE id = $1", name_or_id):
        return PlayerId(name_or_id)
    raise UnknownPlayer(name=name_or_id)
