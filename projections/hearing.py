"""Where a dispute stands: who asks for a ruling, and who has given one."""

from collections.abc import Iterable
from typing import Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from events.entry import Recorded, read_entry
from events.event import PlayerId
from events.formats import FIRST_FORMAT
from events.game import DisputeOpened, DisputeRuled, GameCreated, Seat, StatementAdded
from events.store.by_type import entries_of_types
from events.store.database import Database
from events.store.purposes import with_purposes

DisputeStatus: TypeAlias = Literal["open", "ruled", "appealed", "withdrawn"]
Role: TypeAlias = Literal["statement", "appeal", "withdrawal"]


class Hearing(Struct, frozen=True):
    opened: DisputeOpened
    asking: frozenset[Seat | None]  # who waits for a ruling; None is the arbiter who opened the case
    ruled_by: tuple[PlayerId, ...] = ()
    roles: dict[int, Role] = {}  # what each statement did, by its `seq`

    @property
    def status(self) -> DisputeStatus:
        if self.ruled_by:
            return "appealed" if self.asking else "ruled"
        return "open" if self.asking else "withdrawn"

    def would_appeal(self, seat: Seat) -> bool:
        """Whether an ordinary statement by this seat asks for a ruling anew."""
        return self.status != "open" and seat not in self.asking


def can_be_withdrawn(terms: GameCreated, hearing: Hearing) -> bool:
    """A tournament is provisional until its records show an end to each dispute, and format 1 cannot."""
    return terms.format > FIRST_FORMAT or terms.tournament is None or bool(hearing.ruled_by)


def hearings(history: Iterable[Recorded]) -> dict[int, Hearing]:
    """By the disputes' numbers. A format 1 history must have been through `with_purposes`."""
    found: dict[int, Hearing] = {}
    for recorded in history:
        match event := recorded.event:
            case DisputeOpened():
                found[event.dispute] = Hearing(event, frozenset([None if event.arbiter else event.seat]))
            case StatementAdded() if event.dispute in found:
                found[event.dispute] = _stated(found[event.dispute], recorded.seq, event)
            case DisputeRuled() if event.dispute in found:
                ruled_by = (*found[event.dispute].ruled_by, event.arbiter)
                found[event.dispute] = replace(found[event.dispute], asking=frozenset(), ruled_by=ruled_by)
    return found


async def read_hearings(db: Database, game: str, seq: int) -> dict[int, Hearing]:
    """As they stood just after that event. This reads no read model, so a rebuild gets the same."""
    [entries] = await entries_of_types(db, (DisputeOpened, StatementAdded, DisputeRuled), [(game, seq)])
    return hearings(await with_purposes(db, [read_entry(entry) for entry in entries]))


def _stated(hearing: Hearing, seq: int, said: StatementAdded) -> Hearing:
    role: Role = "statement"
    asking = hearing.asking
    if said.purpose == "withdrawal" and said.seat in asking:
        role, asking = "withdrawal", asking - {said.seat}
    elif said.purpose is None and hearing.would_appeal(said.seat):
        role, asking = "appeal", asking | {said.seat}
    return replace(hearing, asking=asking, roles={**hearing.roles, seq: role})
