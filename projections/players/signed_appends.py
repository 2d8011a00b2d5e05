"""Finds who signed with which key, in the appends that read models follow."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec import Struct

from events.entry import read_event
from events.event import PlayerId
from events.game import ActionEvent, PlayerJoined, Seat, TimeGiven, WordAllowed
from events.league import MemberSignedUp, MemberWithdrew
from events.store.by_type import entries_of_types
from events.store.database import Database
from events.tournament import EntrantJoined, EntrantWithdrew
from games.signing import is_key
from projections.follow import Logged

_ENTRY_EVENTS = EntrantJoined | EntrantWithdrew | MemberSignedUp | MemberWithdrew
_SIGNABLE = ActionEvent | TimeGiven | WordAllowed | _ENTRY_EVENTS


class SignedAppend(Struct, frozen=True):
    append: Logged
    seq: int  # of the event that holds the signature
    in_tournament: bool
    in_league: bool = False


async def by_player_and_key(
    db: Database, appends: Sequence[Logged]
) -> dict[tuple[PlayerId, str], list[SignedAppend]]:
    """Each list is in the ledger's order. Unsigned appends cost no query."""
    signed = [
        (append, recorded.seq, event, event.signed.key)
        for append in appends
        for recorded in append.events
        if isinstance(event := recorded.event, _SIGNABLE) and event.signed and is_key(event.signed.key)
    ]
    seats = max((event.seat + 1 for _, _, event, _ in signed if isinstance(event, ActionEvent)), default=0)
    seated = await _seated(db, {append.stream: seq for append, seq, _, _ in signed}, seats)
    found = defaultdict(list)
    for append, seq, event, key in signed:
        if isinstance(event, TimeGiven | WordAllowed):
            player = event.by  # A gift's `seat` is the receiver's.
        else:
            player = event.player if isinstance(event, _ENTRY_EVENTS) else seated[append.stream, event.seat]
        where = (
            isinstance(event, EntrantJoined | EntrantWithdrew),
            isinstance(event, MemberSignedUp | MemberWithdrew),
        )
        found[player, key].append(SignedAppend(append, seq, *where))
    return dict(found)


async def _seated(db: Database, up_to: dict[str, int], seats: int) -> dict[tuple[str, Seat], PlayerId]:
    """Who has the first so many seats. Those are taken in order, so the rest of a game is left unread."""
    joins = await entries_of_types(db, [PlayerJoined], [*up_to.items()], seats)
    return {
        (stream, joined.seat): joined.player
        for stream, entries in zip(up_to, joins, strict=True)
        for joined in map(read_event, entries)
        if isinstance(joined, PlayerJoined)
    }
