"""Disputes a finished game, with the stamps that the player holds."""

from events.event import PlayerId
from events.game import DisputeOpened, PlayerJoined, PlayerTimedOut
from projections.record import Stamp
from projections.verify.tape import FORGERIES
from service.client.connection import Refused
from service.client.record_keeper import Filed, RecordKeeper

MOST_STAMPS = 20  # that a server takes from one player


def send_dispute(
    records: RecordKeeper,
    filed: Filed,
    player: PlayerId,
    statement: str,
    stamps: list[Stamp],
    denied: list[int],
) -> int:
    """Gives the number of stamps that the server took. `denied` are events that the player disowns."""
    route, body = _request(filed, player, denied)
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


def _request(filed: Filed, player: PlayerId, denied: list[int]) -> tuple[str, dict[str, object]]:
    """From the bare events, since a faulty record makes no game. A second time adds to one's dispute."""
    events, fault = [link.event for link in filed.links], filed.verdict.fault
    seat = next(
        (each.seat for each in events if isinstance(each, PlayerJoined) and each.player == player), None
    )
    by_players = (each for each in events if isinstance(each, DisputeOpened) and each.arbiter is None)
    if own := [each.dispute for each in by_players if each.seat == seat]:
        return f"disputes/{own[0]}/statements", {}
    if fault and fault.detail in FORGERIES.values():
        return "disputes", {"kind": "signature", "seq": fault.seq}
    timeouts = {seq: each.seat for seq, each in enumerate(events, 1) if isinstance(each, PlayerTimedOut)}
    if fault and fault.seq in timeouts:
        return "disputes", {"kind": "timeout", "seq": fault.seq}
    if denied:
        return "disputes", {"kind": "signature", "seq": denied[0]}
    return "disputes", {"kind": "timeout" if not fault and seat in timeouts.values() else "record"}
