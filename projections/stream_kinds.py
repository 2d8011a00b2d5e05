"""The one list of the kinds of stream, for the server, its repairs and the verifier alike."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar, get_args

from msgspec import Struct

from events.arbiters import ARBITERS_STREAM, ArbiterEvent, ArbiterGranted
from events.event import Event
from events.game import GameCancelled, GameCreated, GameEnded, GameEvent
from events.instant import Instant
from events.league import LeagueCreated, LeagueEvent
from events.tournament import DealOpened, TournamentCreated, TournamentEvent
from games.arbiters import Arbiters
from games.arbiters import evolve as evolve_arbiters
from games.evolve import evolve as evolve_game
from games.league.evolve import evolve as evolve_league
from games.league.state import League
from games.state import Game
from games.tournament.evolve import evolve as evolve_tournament
from games.tournament.state import Tournament

State = TypeVar("State")


class Kind(Struct, Generic[State], frozen=True, kw_only=True):
    name: str  # as stored in `streams`, and served by /ledger/entries
    verdict_name: str  # as in a verdict and an audit's report
    event_types: tuple[type[Event], ...]
    begins_with: type[Event]
    evolve: Callable[[State | None, Event], State]
    secret: Callable[[State], str | None]
    deadline: Callable[[State], Instant | None]
    record_path: str  # under /api/v1
    only_stream: str | None = None  # for a kind of which a server has one
    opened_by: tuple[type[Event], ...] = ()  # after any of these, every seal is open to all


GAME = Kind[Game](
    name="game",
    verdict_name="game",
    event_types=get_args(GameEvent),
    begins_with=GameCreated,
    evolve=evolve_game,
    secret=lambda game: game.secret,
    deadline=lambda game: game.deadline,
    record_path="/games/{stream}/record",
    opened_by=(GameEnded, GameCancelled),
)

TOURNAMENT = Kind[Tournament](
    name="tournament",
    verdict_name="tournament",
    event_types=get_args(TournamentEvent),
    begins_with=TournamentCreated,
    evolve=evolve_tournament,
    secret=lambda tournament: tournament.secret,
    deadline=lambda _: None,
    record_path="/tournaments/{stream}/record",
    opened_by=(DealOpened,),
)

LEAGUE = Kind[League](
    name="league",
    verdict_name="league",
    event_types=get_args(LeagueEvent),
    begins_with=LeagueCreated,
    evolve=evolve_league,
    secret=lambda league: league.secret,
    deadline=lambda _: None,
    record_path="/leagues/{stream}/record",
)

ARBITERS = Kind[Arbiters](
    name="record of arbiters",
    verdict_name="arbiters",
    event_types=get_args(ArbiterEvent),
    begins_with=ArbiterGranted,
    evolve=evolve_arbiters,
    secret=lambda _: None,
    deadline=lambda _: None,
    record_path="/arbiters/record",
    only_stream=ARBITERS_STREAM,
)

STREAM_KINDS: tuple[Kind[Any], ...] = (GAME, TOURNAMENT, ARBITERS, LEAGUE)


def kind_begun_by(first: type[Event]) -> Kind[Any]:
    """The kind of a stream whose first event has this type. Raises `ValueError` if none begins so."""
    for kind in STREAM_KINDS:
        if issubclass(first, kind.begins_with):
            return kind
    raise ValueError(f"no kind of stream begins with {first.__name__}")
