"""Checks that a seat in a tournament's game is locked just as the player's entry is."""

from urllib.parse import quote

from events.event import PlayerId
from events.tournament import EntrantJoined
from projections.record import Record
from projections.verify import examine
from projections.verify.links import Link
from projections.verify.wording import short_key
from service.client.checked_game import CheckedGame
from service.client.connection import Connection
from service.errors import Unusable


def lock_objection(connection: Connection, checked: CheckedGame, player: PlayerId) -> str | None:
    if (table := checked.game.terms.tournament) is None:
        return None
    cannot = "Your seat's lock cannot be checked against your entry in the tournament."
    try:
        record = connection.get(f"/tournaments/{quote(table.stream, '')}/record", Record, is_patient=False)
    except Unusable as trouble:
        return f"{cannot} {trouble}"
    verdict, links = examine(record, stream=table.stream)
    if verdict.fault:
        return f"{cannot} Its record is not sound. {verdict.fault.detail}"
    entered, seated = _entry_lock(links, player), checked.lock_of(player)
    if entered == seated:
        return None
    return (
        f"Your entry in the tournament is {_locked(entered)}, but this seat is {_locked(seated)}. "
        "That is a fault of the server, which `vortejo audit` will show. Tell the organiser."
    )


def _entry_lock(links: list[Link], player: PlayerId) -> str | None:
    events = (link.event for link in links)
    entries = [
        event.signed for event in events if isinstance(event, EntrantJoined) and event.player == player
    ]
    return latest.key if entries and (latest := entries[-1]) and latest.locked else None


def _locked(key: str | None) -> str:
    return f"locked to the key {short_key(key)}" if key else "not locked"
