"""Decides and stores what people ask of a tournament."""

from collections.abc import Sequence

from events.entry import Entry
from events.event import Event
from events.instant import Instant
from games.refusals import Refusal
from games.tournament.commands import (
    Appoint,
    Command,
    Describe,
    Enter,
    Invite,
    Schedule,
)
from games.tournament.decide import decide
from games.tournament.state import Tournament
from projections.news.tournaments import most_readers
from service.limits import EVENTS
from service.tournaments.repeats import repeated
from service.tournaments.submitting import Submitting


class TournamentCommands(Submitting[Tournament, Command]):
    def _decide(self, state: Tournament, command: Command, at: Instant) -> list[Event]:
        events = decide(state, command, at)
        if _can_go_on_for_ever(command):
            self._limits.require_room(EVENTS, state.seq)
        return events

    def _repeated(self, entries: list[Entry], command: Command, refusal: Refusal) -> Sequence[Entry] | None:
        return repeated(entries, command, refusal)

    def _most_readers(self, state: Tournament, event: Event) -> int:
        return most_readers(state, event)


def _can_go_on_for_ever(command: Command) -> bool:
    if isinstance(command, Appoint):
        return command.by is not None
    return isinstance(command, Enter | Invite | Schedule | Describe)
