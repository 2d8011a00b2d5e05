"""The one entry point for what people ask of a tournament."""

from msgspec.structs import replace

from events.entry import Entry, read_entry
from events.event import Event
from events.instant import Instant
from events.store.texts import drop_text, keep_text, read_texts
from events.tournament import (
    EntrantJoined,
    EntrantRemoved,
    EntrantsInvited,
    EntrantWithdrew,
    StartScheduled,
    TournamentCancelled,
    TournamentCreated,
    TournamentStarted,
)
from games.refusals import Refusal, WrongMoment
from games.tournament.commands import (
    CallOff,
    Command,
    Enter,
    Invite,
    Organise,
    Remove,
    Schedule,
    Start,
    Withdraw,
)
from games.tournament.decide import decide
from games.tournament.evolve import evolve
from games.tournament.organising import create
from games.tournament.refusals import AlreadyArranged
from games.tournament.state import Tournament
from service.http.limits import EVENTS
from service.log.journal import Journal, Kind, Stored, StreamExists
from service.play.retries import IdempotencyKeyReused
from service.site import Site

TOURNAMENT = Kind[Tournament](
    "tournament", TournamentCreated, evolve, lambda tournament: tournament.secret, lambda _: None
)


class Desk:
    """Asking twice for the same thing stores it once, and gives the same receipt."""

    def __init__(self, site: Site) -> None:
        self.journal = Journal(TOURNAMENT, site.pool, site.appender, site.signer)
        self._site = site

    async def organise(self, stream: str, command: Organise) -> Stored[Tournament]:
        """Here the command's `name` is still the text itself."""
        site, now = self._site, self._site.clock()
        await site.lexicon.keep(await site.lexicon.words(command.games.dictionary.hash))
        name = await keep_text(site.pool, command.name, command.games.creator)
        try:
            return await self.journal.begin(stream, create(replace(command, name=name), now), now)
        except Refusal:
            await drop_text(site.pool, name)
            raise
        except StreamExists:
            await drop_text(site.pool, name)
            return await self._organised_before(stream, command)

    async def submit(self, stream: str, command: Command) -> Stored[Tournament]:
        def decision(tournament: Tournament, at: Instant) -> list[Event]:
            events = decide(tournament, command, at)
            if isinstance(command, Enter | Invite | Schedule):  # The others cannot go on for ever.
                self._site.limits.require_room(EVENTS, tournament.seq)
            return events

        try:
            return await self.journal.change(stream, decision, self._site.clock())
        except WrongMoment as refusal:
            entries = await self.journal.entries(stream)
            find = _arranged if isinstance(refusal, AlreadyArranged) else _carried_out
            if earlier := find(entries, command):
                return self.journal.recall(self.journal.fold(stream, entries), earlier)
            raise

    async def _organised_before(self, stream: str, command: Organise) -> Stored[Tournament]:
        entries = await self.journal.entries(stream)
        folded = self.journal.fold(stream, entries)
        terms = folded.state.terms
        names = await read_texts(self._site.pool, [terms.name])
        again = replace(command, name=terms.name, games=replace(command.games, secret=folded.state.secret))
        same_name = [name.text for name in names.values()] == [command.name]
        if not same_name or create(again, read_entry(entries[0]).at) != [terms]:
            raise IdempotencyKeyReused
        return self.journal.recall(folded, entries[:1])


def _arranged(entries: list[Entry], command: Command) -> list[Entry]:
    """The latest append that invited one of these guests or set this start time, or else the first."""
    for entry in reversed(entries):
        match command, read_entry(entry).event:
            case Invite(players=asked), EntrantsInvited(players=done) if set(asked) & set(done):
                return [entry]
            case Schedule(starts=wanted), StartScheduled(starts=chosen) if wanted == chosen:
                return [entry]
    return entries[:1]


def _carried_out(entries: list[Entry], command: Command) -> list[Entry]:
    """The append that did what the command asks, unless a later one has undone it."""
    for index in reversed(range(len(entries))):
        event = read_entry(entries[index]).event
        if _does(event, command):
            last = next(end for end in range(index, len(entries)) if entries[end].signature)
            return entries[index : last + 1]
        if (
            isinstance(command, Enter | Withdraw | Remove)
            and getattr(event, "player", None) == command.player
        ):
            break
    return []


def _does(event: Event, command: Command) -> bool:
    match command, event:
        case (
            (Enter(player=asked), EntrantJoined(player=done))
            | (Withdraw(player=asked), EntrantWithdrew(player=done))
            | (Remove(player=asked), EntrantRemoved(player=done))
        ):
            return asked == done
        case (Start(), TournamentStarted()) | (CallOff(), TournamentCancelled()):
            return True
    return False
