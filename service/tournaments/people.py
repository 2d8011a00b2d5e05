"""Finds the player whom an organiser means."""

from events.event import PlayerId
from events.store.database import Database
from games.tournament.state import Tournament
from projections.tournament.view import named_in
from service.people.directory import find_player
from service.play.new_games import UnknownPlayer


async def who_in(db: Database, tournament: Tournament, name_or_id: str) -> PlayerId:
    """Someone who has just been taken off its lists is found too, so that the request can be repeated."""
    if name_or_id in named_in(tournament):
        return PlayerId(name_or_id)
    if named := await find_player(db, name_or_id):
        return named.id
    is_id = name_or_id.isascii() and name_or_id.isalnum()
    if is_id and await db.fetchval("SELECT true FROM players WHERE id = $1", name_or_id):
        return PlayerId(name_or_id)
    raise UnknownPlayer(name=name_or_id)
