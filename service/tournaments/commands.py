"""Decides and stores what people ask of a tournament."""

from collections.abc import Sequence
from typing import assert_never

from msgspec.structs import replace

from events.entry import Entry, read_entry, read_event
from events.event import Event
from events.instant import Instant
from events.store.database import Database
from events.store.texts import drop_text, keep_text, read_texts
from events.tournament import (
    EntrantJoined,
    EntrantRemoved,
    EntrantsInvited,
    EntrantWithdrew,
    StartScheduled,
    TournamentCancelled,
    TournamentStarted,
)
from games.refusals import Refusal, WrongMoment
from games.signing import Claim, Signing
from games.tournament.commands import (
    CallOff,
    Command,
    Conclude,
    Enter,
    Invite,
    Organise,
    Remove,
    Schedule,
    Start,
    StartRound,
    Withdraw,
)
from games.tournament.decide import decide
from games.tournament.organising import create
from games.tournament.refusals import AlreadyArranged
from games.tournament.state import Tournament
from service.clock import Clock
from service.lexicon import Lexicon
from service.limits import EVENTS, Limits
from service.log.journal import Journal, Stored, StreamExists
from service.log.retries import IdempotencyKeyReused, SignedBy, append_holding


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
        """Here the command's `name` is still the text itself."""
        now = self._clock()
        await self._lexicon.keep(await self._lexicon.words(command.games.dictionary.hash))
        name = await keep_text(self._db, command.name, command.games.creator)
        try:
            return await self._journal.begin(stream, create(replace(command, name=name), now), now)
        except Refusal:
            await drop_text(self._db, name)
            raise
        except StreamExists:
            await drop_text(self._db, name)
            return await self._organised_before(stream, command)

    async def submit(
        self, stream: str, command: Command, signing: Signing | None = None
    ) -> Stored[Tournament]:
        """Only an entry or a withdrawal can be signed."""
        signed = SignedBy.of(command.player, signing) if isinstance(command, Enter | Withdraw) else None

        def decision(tournament: Tournament, at: Instant, claim: Claim | None) -> list[Event]:
            events = decide(tournament, replace(command, claim=claim) if claim else command, at)
            if isinstance(command, Enter | Invite | Schedule):  # The others cannot go on for ever.
                self._limits.require_room(EVENTS, tournament.seq)
            return events

        try:
            return await self._journal.change_signed(stream, decision, self._clock(), signing)
        except Refusal as refusal:
            if signed or isinstance(refusal, WrongMoment):
                entries = await self._journal.entries(stream)
                if earlier := (signed and signed.held_in(entries)) or _repeated(entries, command, refusal):
                    return self._journal.recall(self._journal.fold(stream, entries), earlier)
            raise

    async def _organised_before(self, stream: str, command: Organise) -> Stored[Tournament]:
        entries = await self._journal.entries(stream)
        folded = self._journal.fold(stream, entries)
        terms = folded.state.terms
        names = await read_texts(self._db, [terms.name])
        again = replace(command, name=terms.name, games=replace(command.games, secret=folded.state.secret))
        same_name = [name.text for name in names.values()] == [command.name]
        if not same_name or create(again, read_entry(entries[0]).at) != [terms]:
            raise IdempotencyKeyReused
        return self._journal.recall(folded, append_holding(entries, 1))


def _repeated(entries: list[Entry], command: Command, refusal: Refusal) -> Sequence[Entry] | None:
    if not isinstance(refusal, WrongMoment):
        return None
    seq = (_arranged if isinstance(refusal, AlreadyArranged) else _carried_out)(entries, command)
    return append_holding(entries, seq) if seq else None


def _arranged(entries: list[Entry], command: Command) -> int:
    """The `seq` of the latest event that invited one of these guests or set this start time, or else 1."""
    for entry in reversed(entries):
        match command, read_event(entry):
            case Invite(players=asked), EntrantsInvited(players=done) if set(asked) & set(done):
                return entry.seq
            case Schedule(starts=wanted), StartScheduled(starts=chosen) if wanted == chosen:
                return entry.seq
    return 1


def _carried_out(entries: list[Entry], command: Command) -> int | None:
    """The `seq` of the event that did what the command asks, unless a later one has undone it."""
    for entry in reversed(entries):
        event = read_event(entry)
        if _does(event, command):
            return entry.seq
        if (
            isinstance(command, Enter | Withdraw | Remove)
            and isinstance(event, EntrantJoined | EntrantWithdrew | EntrantRemoved)
            and event.player == command.player
        ):
            break
    return None


def _does(event: Event, command: Command) -> bool:
    match command:
        case Enter():
            return isinstance(event, EntrantJoined) and event.player == command.player
        case Withdraw():
            return isinstance(event, EntrantWithdrew) and event.player == command.player
        case Remove():
            return isinstance(event, EntrantRemoved) and event.player == command.player
        case Start():
            return isinstance(event, TournamentStarted)
        case CallOff():
            return isinstance(event, TournamentCancelled)
        case Invite() | Schedule() | StartRound() | Conclude():
            return False  # `_arranged` finds the first two, and nobody asks for the others.
        case _:
            assert_never(command)
