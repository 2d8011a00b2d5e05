"""The kinds of stream that can be verified. A new kind is a replay function and one line here."""

from collections.abc import Callable

from msgspec import Struct

from events.arbiters import ARBITERS_STREAM, ArbiterGranted
from events.event import Event
from events.game import GameCreated
from events.tournament import TournamentCreated
from projections.verify.arbiters import replay_arbiters
from projections.verify.game import replay_game
from projections.verify.tape import Tape, WordLists
from projections.verify.tournament import replay_tournament
from projections.verify.verdict import Findings


class StreamKind(Struct, frozen=True):
    name: str  # as in /ledger/entries
    begins_with: type[Event]
    replay: Callable[[Tape, WordLists, Findings], None]  # raises `Faulty`
    record_path: str  # under /api/v1
    only_stream: str | None = None  # for a kind of which a server has one


KINDS = (
    StreamKind("game", GameCreated, replay_game, "/games/{stream}/record"),
    StreamKind("tournament", TournamentCreated, replay_tournament, "/tournaments/{stream}/record"),
    StreamKind("arbiters", ArbiterGranted, replay_arbiters, "/arbiters/record", ARBITERS_STREAM),
)


def kinds_for(stream: str) -> list[StreamKind]:
    """The kinds that a stream of this name can have."""
    reserved = [kind for kind in KINDS if kind.only_stream == stream]
    return reserved or [kind for kind in KINDS if kind.only_stream is None]
