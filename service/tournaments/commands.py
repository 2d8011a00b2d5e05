"""Decides and stores what people ask of a tournament."""

from collections.abc import Callable

from msgspec.structs import replace

from events.entry import read_entry
from events.event import Event, PlayerId
from events.instant import Instant
from events.store.database import Database
from events.store.texts import drop_text, keep_text, read_texts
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
from service.clock import Clock
from service.lexicon import Lexicon
from service.limits import EVENTS, Limits
from service.log.journal import Journal, Stored, StreamExists
from service.log.retries import IdempotencyKeyReused, SignedBy, append_holding
from service.tournaments.repeats import appointment_from_outside, repeated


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
        now = self._clock()
        await self._lexicon.keep(await self._lexicon.words(command.games.dictionary.hash))
        author = command.games.creator
        name = await keep_text(self._db, command.name, author)
        description = command.description and await keep_text(self._db, command.description, author)
        try:
            events = create(replace(command, name=name, description=description), now)
            return await self._journal.begin(stream, events, now)
        except (Refusal, StreamExists) as error:
            for text in filter(None, (name, description)):
                await drop_text(self._db, text)
            if isinstance(error, Refusal):
                raise
        return await self._organised_before(stream, command)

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
            return await self._journal.change_signed(stream, decision, self._clock(), signing)
        except Refusal as refusal:
            if signed or isinstance(refusal, WrongMoment):
                entries = await self._journal.entries(stream)
                folded = self._journal.fold(stream, entries)
                earlier = signed and signed.held_in(entries)
                if earlier := earlier or repeated(entries, command_for(folded.state), refusal):
                    return self._journal.recall(folded, earlier)
            raise

    async def last_appointment(self, stream: str, player: PlayerId) -> Stored[Tournament] | None:
        entries = await self._journal.entries(stream)
        earlier = appointment_from_outside(entries, player)
        return self._journal.recall(self._journal.fold(stream, entries), earlier) if earlier else None

    async def _organised_before(self, stream: str, command: Organise) -> Stored[Tournament]:
        entries = await self._journal.entries(stream)
        folded = self._journal.fold(stream, entries)
        terms = folded.state.terms
        asked = {terms.name: command.name}
        if terms.description and terms.description == folded.state.description:  # An edit deletes the text.
            asked[terms.description] = command.description or ""
        kept = {text_hash: free.text for text_hash, free in (await read_texts(self._db, asked)).items()}
        again = replace(command, name=terms.name, description=terms.description)
        again = replace(again, games=replace(command.games, secret=folded.state.secret))
        same_texts = kept == asked and bool(command.description) == bool(terms.description)
        if not same_texts or create(again, read_entry(entries[0]).at) != [terms]:
            raise IdempotencyKeyReused
        return self._journal.recall(folded, append_holding(entries, 1))


def _can_go_on_for_ever(command: Command) -> bool:
    if isinstance(command, Appoint):
        return command.by is not None
    return isinstance(command, Enter | Invite | Schedule | Describe)
