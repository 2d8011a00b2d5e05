"""Opens a dispute about a finished game or adds to one, with the stamps that the player holds."""

from typing import Literal

from msgspec import Struct

from dictionaries.rows import printable
from events.event import PlayerId
from events.game import PlayerJoined, PlayerTimedOut
from projections.record import Stamp
from projections.verify.tape import FORGERIES
from projections.view import Person
from service.client.connection import Connection, Refused
from service.client.record_keeper import Filed, Receipted, RecordKeeper
from service.errors import Unusable

MOST_STAMPS = 20  # that a server takes from one player


class Plea(Struct, frozen=True):
    statement: str
    to: int | Literal["new"] | None = None  # a dispute's number
    is_appeal: bool = False


class ListedDispute(Struct, frozen=True):
    id: int
    kind: str
    status: str
    player: Person
    opened_by: Person | None = None
    may_state: bool | None = None  # An older server has none, and takes no `appeal`.


class Heard(Receipted, frozen=True, kw_only=True):
    id: int
    status: str
    notice: str | None = None


class Sent(Struct, frozen=True):
    before: ListedDispute | None  # None if this opened it
    after: Heard
    stamps: int  # that the server took


class _Disputes(Struct, frozen=True):
    disputes: list[ListedDispute]


def chosen_dispute(connection: Connection, game: str, player: PlayerId, plea: Plea) -> ListedDispute | None:
    """None for a new one. It never guesses, since a player can open only one."""
    disputes = connection.get(f"/games/{game}/disputes", _Disputes).disputes
    if plea.to == "new" or (plea.to is None and not disputes):
        if plea.is_appeal:
            raise Unusable("A new dispute has no ruling to appeal against. Leave out --appeal.")
        return None
    own = [each for each in disputes if each.player.id == player and not each.opened_by]
    if plea.to is None and disputes == own:
        return own[0]
    if named := [each for each in disputes if each.id == plea.to]:
        return named[0]
    choices = [f"--to {each.id}: {_in_words(each)}" for each in disputes]
    if not own:
        choices.append("--to new: a dispute of your own, of which you can open one")
    raise Unusable("\n  ".join(["Nothing was sent. Say which dispute the statement is for:", *choices]))


def send_dispute(
    records: RecordKeeper,
    filed: Filed,
    player: PlayerId,
    plea: Plea,
    dispute: ListedDispute | None,
    stamps: list[Stamp],
    denied: list[int],
) -> Sent:
    """`denied` are events that the player disowns."""
    route = f"disputes/{dispute.id}/statements" if dispute else "disputes"
    body = _purpose(dispute, plea) if dispute else _subject(filed, player, denied)
    body["statement"] = plea.statement
    # A server whose clock is ahead has every receipt stamped, and those must not crowd a move out.
    stamps = sorted(stamps, key=lambda stamp: not isinstance(stamp.of, str))[-MOST_STAMPS:]
    while True:
        try:
            heard = records.change_for(Heard, route, body | {"stamps": stamps} if stamps else body)
            return Sent(dispute, heard, len(stamps))
        except Refused as refused:
            number = refused.facts.get("number")
            if refused.code != "bad_stamp" or not isinstance(number, int) or not 0 < number <= len(stamps):
                raise
            del stamps[number - 1]


def _in_words(dispute: ListedDispute) -> str:
    whose = "an arbiter's case about" if dispute.opened_by else "the dispute of"
    return printable(f"{whose} {dispute.player.name} ({dispute.kind}, {dispute.status})")


def _purpose(dispute: ListedDispute, plea: Plea) -> dict[str, object]:
    if dispute.may_state is not None:
        return {"appeal": plea.is_appeal}
    if dispute.status == "ruled" and not plea.is_appeal:
        raise Unusable("On this server any statement after a ruling is an appeal. To make one, add --appeal.")
    return {}


def _subject(filed: Filed, player: PlayerId, denied: list[int]) -> dict[str, object]:
    """From the bare events, since a faulty record makes no game."""
    events, fault = [link.event for link in filed.links], filed.verdict.fault
    seat = next(
        (each.seat for each in events if isinstance(each, PlayerJoined) and each.player == player), None
    )
    if fault and fault.detail in FORGERIES.values():
        return {"kind": "signature", "seq": fault.seq}
    timeouts = {seq: each.seat for seq, each in enumerate(events, 1) if isinstance(each, PlayerTimedOut)}
    if fault and fault.seq in timeouts:
        return {"kind": "timeout", "seq": fault.seq}
    if denied:
        return {"kind": "signature", "seq": denied[0]}
    return {"kind": "timeout" if not fault and seat in timeouts.values() else "record"}
