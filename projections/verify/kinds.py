"""Pairs each kind of stream with the function that plays it again through its rules."""

from collections.abc import Callable

from msgspec import Struct

from events.event import Event
from projections.stream_kinds import ARBITERS, GAME, LEAGUE, STREAM_KINDS, TOURNAMENT, kind_begun_by
from projections.verify.arbiters import replay_arbiters
from projections.verify.game import replay_game
from projections.verify.league import replay_league
from projections.verify.tape import Tape, WordLists
from projections.verify.tournament import replay_tournament
from projections.verify.verdict import Findings


class StreamKind(Struct, frozen=True):
    name: str  # as in a verdict
    begins_with: type[Event]
    replay: Callable[[Tape, WordLists, Findings], None]  # raises `Faulty`
    record_path: str  # under /api/v1
    only_stream: str | None = None  # for a kind of which a server has one

    @property
    def stored_name(self) -> str:
        """As in /ledger/entries."""
        return kind_begun_by(self.begins_with).name


_REPLAYS = {
    GAME.name: replay_game,
    TOURNAMENT.name: replay_tournament,
    LEAGUE.name: replay_league,
    ARBITERS.name: replay_arbiters,
}

# A kind with no replay stops this import, so no server can store a stream that cannot be verified.
KINDS = tuple(
    StreamKind(kind.verdict_name, kind.begins_with, _REPLAYS[kind.name], kind.record_path, kind.only_stream)
    for kind in STREAM_KINDS
)


def kinds_for(stream: str) -> list[StreamKind]:
    """The kinds that a stream of this name can have."""
    reserved = [kind for kind in KINDS if kind.only_stream == stream]
    return reserved or [kind for kind in KINDS if kind.only_stream is None]
