"""Disputes a finished game, with the stamps that the player holds."""

from events.event import PlayerId
from events.game import PlayerTimedOut
from projections.record import Stamp
from service.client.checked_game import CheckedGame
from service.client.connection import Refused
from service.client.record_keeper import RecordKeeper

MOST_STAMPS = 20  # that a server takes from one player


def send_dispute(
    records: RecordKeeper,
    checked: CheckedGame,
    player: PlayerId,
    statement: str,
    stamps: list[Stamp],
    denied: list[int],
) -> int:
    """Gives the number of stamps that the server took. `denied` are events that the player disowns."""
    route, body = _request(checked, player, denied)
    body["statement"] = statement
    # A server whose clock is ahead has every receipt stamped, and those must not crowd a move out.
    stamps = sorted(stamps, key=lambda stamp: not isinstance(stamp.of, str))[-MOST_STAMPS:]
    while True:
        try:
            records.change(route, body | {"stamps": stamps} if stamps else body)
            return len(stamps)
        except Refused as refused:
            number = refused.facts.get("number")
            if refused.code != "bad_stamp" or not isinstance(number, int) or not 0 < number <= len(stamps):
                raise
            del stamps[number - 1]


def _request(checked: CheckedGame, player: PlayerId, denied: list[int]) -> tuple[str, dict[str, object]]:
    """A player opens one dispute at most, so a second time adds to it."""
    seat = checked.game.seat_of(player)
    if own := next((each.dispute for each in checked.game.disputes if each.seat == seat), None):
        return f"disputes/{own}/statements", {}
    if denied:
        return "disputes", {"kind": "signature", "seq": denied[0]}
    events = (link.event for link in checked.links)
    is_timeout = any(isinstance(event, PlayerTimedOut) and event.seat == seat for event in events)
    return "disputes", {"kind": "timeout" if is_timeout else "record"}
