"""Decides and stores what people ask of a tournament."""

from collections.abc import Callable

from msgspec.structs import replace

from events.event import Event
from events.instant import Instant
from events.store.database import Database
from games.refusals import Refusal, WrongMoment
from games.signing import Claim, Signing
from games.tournament.commands import (
    Appoint,
    Command,
    Describe,
    Enter,
    Invite,
    Organise,
    Schedule,
    Withdraw,
)
from games.tournament.decide import decide
from games.tournament.organising import create
from games.tournament.state import Tournament
from projections.news.tournaments import most_readers
from service.bills import charge
from service.clock import Clock
from service.lexicon import Lexicon
from service.limits import EVENTS, Limits
from service.log.journal import Journal, Stored
from service.log.retries import SignedBy
from service.tournaments.creating import Texts, begin_once
from service.tournaments.repeats import repeated

READER_SECONDS = 5e-5  # about what one notice goes on to cost the read models


class TournamentCommands:
    """Asking twice for the same thing stores it once, and gives the same receipt."""

    def __init__(
        self, journal: Journal[Tournament], db: Database, lexicon: Lexicon, limits: Limits, clock: Clock
    ) -> None:
        self._journal = journal
        self._db = db
        self._lexicon = lexicon
        self._limits = limits
        self._clock = clock

    async def organise(self, stream: str, command: Organise) -> Stored[Tournament]:
        """Here the command's `name` and `description` are still the texts themselves."""
        await self._lexicon.keep(await self._lexicon.words(command.games.dictionary.hash))

        def first(texts: Texts, secret: str | None, at: Instant) -> list[Event]:
            games = replace(command.games, secret=secret or command.games.secret)
            return create(replace(command, games=games, name=texts.name, description=texts.description), at)

        by, typed = command.games.creator, Texts(command.name, command.description)
        return await begin_once(self._db, self._journal, stream, by, typed, first, self._clock())

    async def submit(
        self, stream: str, command: Command, signing: Signing | None = None
    ) -> Stored[Tournament]:
        """Only an entry or a withdrawal can be signed."""
        signed = SignedBy.of(command.player, signing) if isinstance(command, Enter | Withdraw) else None
        return await self.submit_as_it_stands(stream, lambda tournament: command, signed)

    async def submit_as_it_stands(
        self, stream: str, command_for: Callable[[Tournament], Command], signed: SignedBy | None = None
    ) -> Stored[Tournament]:
        """The command is made afresh if the tournament moves on before it is stored."""

        def decision(tournament: Tournament, at: Instant, claim: Claim | None) -> list[Event]:
            command = command_for(tournament)
            events = decide(tournament, replace(command, claim=claim) if claim else command, at)
            if _can_go_on_for_ever(command):
                self._limits.require_room(EVENTS, tournament.seq)
            return events

        try:
            signing = signed.signing if signed else None
            stored = await self._journal.change_signed(stream, decision, self._clock(), signing)
        except Refusal as refusal:
            if signed or isinstance(refusal, WrongMoment):
                entries = await self._journal.entries(stream)
                folded = self._journal.fold(stream, entries)
                earlier = signed and signed.held_in(entries)
                if earlier := earlier or repeated(entries, command_for(folded.state), refusal):
                    return self._journal.recall(folded, earlier)
            raise
        charge(READER_SECONDS * sum(most_readers(stored.folded.state, event) for event in stored.events))
        return stored


def _can_go_on_for_ever(command: Command) -> bool:
    if isinstance(command, Appoint):
        return command.by is not None
    return isinstance(command, Enter | Invite | Schedule | Describe)
