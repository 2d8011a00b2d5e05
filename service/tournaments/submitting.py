"""Decides and stores the commands of a tournament or a league, and answers a repeated one as before."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from events.entry import Entry
from events.event import Event
from events.instant import Instant
from events.store.database import Database
from games.league.commands import Found
from games.refusals import Refusal, WrongMoment
from games.signing import Claim, Signing
from games.tournament.commands import Enter, Organise, Withdraw
from service.bills import charge
from service.clock import Clock
from service.lexicon import Lexicon
from service.limits import Limits
from service.log.journal import Journal, Stored
from service.log.retries import SignedBy
from service.tournaments.appointments import State
from service.tournaments.creating import Texts, begin_once

READER_SECONDS = 5e-5  # about what one notice goes on to cost the read models

Command = TypeVar("Command", bound=Struct)
Creation = TypeVar("Creation", Organise, Found)


class Submitting(ABC, Generic[State, Command]):
    """Asking twice for the same thing stores it once, and gives the same receipt."""

    def __init__(
        self, journal: Journal[State], db: Database, lexicon: Lexicon, limits: Limits, clock: Clock
    ) -> None:
        self._journal = journal
        self._db = db
        self._lexicon = lexicon
        self._limits = limits
        self._clock = clock

    async def begin(
        self, stream: str, command: Creation, create: Callable[[Creation, Instant], list[Event]]
    ) -> Stored[State]:
        """Here the command's `name` and `description` are still the texts themselves."""
        await self._lexicon.keep(await self._lexicon.words(command.games.dictionary.hash))

        def first(texts: Texts, secret: str | None, at: Instant) -> list[Event]:
            games = replace(command.games, secret=secret or command.games.secret)
            return create(replace(command, games=games, name=texts.name, description=texts.description), at)

        by, typed = command.games.creator, Texts(command.name, command.description)
        return await begin_once(self._db, self._journal, stream, by, typed, first, self._clock())

    async def submit(self, stream: str, command: Command, signing: Signing | None = None) -> Stored[State]:
        """Only joining and withdrawing can be signed."""
        signed = SignedBy.of(command.player, signing) if isinstance(command, Enter | Withdraw) else None
        return await self.submit_as_it_stands(stream, lambda state: command, signed)

    async def submit_as_it_stands(
        self, stream: str, command_for: Callable[[State], Command], signed: SignedBy | None = None
    ) -> Stored[State]:
        """The command is made afresh if the stream moves on before it is stored."""

        def decision(state: State, at: Instant, claim: Claim | None) -> list[Event]:
            command = command_for(state)
            return self._decide(state, replace(command, claim=claim) if claim else command, at)

        try:
            signing = signed.signing if signed else None
            stored = await self._journal.change_signed(stream, decision, self._clock(), signing)
        except Refusal as refusal:
            if signed or isinstance(refusal, WrongMoment):
                entries = await self._journal.entries(stream)
                folded = self._journal.fold(stream, entries)
                earlier = signed and signed.held_in(entries)
                if earlier := earlier or self._repeated(entries, command_for(folded.state), refusal):
                    return await self._journal.recall(folded, earlier)
            raise
        charge(READER_SECONDS * sum(self._most_readers(stored.folded.state, it) for it in stored.events))
        return stored

    @abstractmethod
    def _decide(self, state: State, command: Command, at: Instant) -> list[Event]:
        """By the rules, and within the quotas that keep a record small enough to verify."""

    @abstractmethod
    def _repeated(self, entries: list[Entry], command: Command, refusal: Refusal) -> Sequence[Entry] | None:
        """The append that has already done what a refused command asks, unless a later one has undone it."""

    @abstractmethod
    def _most_readers(self, state: State, event: Event) -> int:
        """How many players may be told of an event."""
