"""Every event type that this release can read, by its stored name."""

from typing import get_args, get_type_hints

from events.arbiters import ArbiterEvent
from events.event import Event, Fact, SealedEvent
from events.game import GameEvent
from events.league import LeagueEvent
from events.tournament import TournamentEvent

EVENT_TYPES: dict[str, type[Event]] = {
    kind.__name__: kind for kind in get_args(GameEvent | TournamentEvent | LeagueEvent | ArbiterEvent)
}

OPENED_TYPES: dict[str, type[Fact]] = {
    name: get_args(get_type_hints(kind)["opened"])[0]
    for name, kind in EVENT_TYPES.items()
    if issubclass(kind, SealedEvent)
}
