"""Decides and stores what people ask of a league. Asking twice stores it once, and gives the same receipt."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from events.entry import Entry, read_event
from events.event import Event
from events.instant import Instant
from events.league import (
    LeagueClosed,
    LeagueDescribed,
    LeagueReorganised,
    MemberRemoved,
    MemberSignedUp,
    MembersInvited,
    MemberWithdrew,
    NewcomersOrdered,
    SeasonRescheduled,
    SeasonStarted,
)
from events.store.database import Database
from games.league.commands import Command, Found, OrderNewcomers, Reschedule
from games.league.decide import decide
from games.league.seasons import found
from games.league.state import League
from games.refusals import Refusal, WrongMoment
from games.signing import Claim, Signing
from games.tournament.commands import Appoint, CallOff, Describe, Enter, Invite, Remove, Withdraw
from games.tournament.refusals import AlreadyArranged
from service.clock import Clock
from service.lexicon import Lexicon
from service.limits import Limits, Quota
from service.log.journal import Journal, Stored
from service.log.retries import SignedBy, append_holding
from service.tournaments.creating import Texts, begin_once

SEASON_EVENTS = Quota("changes to a league before one season", 3000)
# Each guest counts as an event, since they can still be removed. The rest of a record's room is for members.
LEAGUE_EVENTS = Quota("events and guests in one league", 6500)

_ARRANGED_BY: dict[type[Command], type[Event]] = {
    Invite: MembersInvited,
    Describe: LeagueDescribed,
    Appoint: LeagueReorganised,
    Reschedule: SeasonRescheduled,
    OrderNewcomers: NewcomersOrdered,
}
_DONE_BY: dict[type[Command], type[Event]] = {
    Enter: MemberSignedUp,
    Withdraw: MemberWithdrew,
    Remove: MemberRemoved,
}


class LeagueCommands:
    def __init__(
        self, journal: Journal[League], db: Database, lexicon: Lexicon, limits: Limits, clock: Clock
    ) -> None:
        self._journal = journal
        self._db = db
        self._lexicon = lexicon
        self._limits = limits
        self._clock = clock

    async def found(self, stream: str, command: Found) -> Stored[League]:
        """Here the command's `name` and `description` are still the texts themselves."""
        await self._lexicon.keep(await self._lexicon.words(command.games.dictionary.hash))

        def first(texts: Texts, secret: str | None, at: Instant) -> list[Event]:
            games = replace(command.games, secret=secret or command.games.secret)
            return found(replace(command, games=games, name=texts.name, description=texts.description), at)

        by, typed = command.games.creator, Texts(command.name, command.description)
        return await begin_once(self._db, self._journal, stream, by, typed, first, self._clock())

    async def submit(self, stream: str, command: Command, signing: Signing | None = None) -> Stored[League]:
        """Only a sign-up or a withdrawal can be signed."""
        signed = SignedBy.of(command.player, signing) if isinstance(command, Enter | Withdraw) else None

        return await self.submit_as_it_stands(stream, lambda league: command, signed)

    async def submit_as_it_stands(
        self, stream: str, command_for: Callable[[League], Command], signed: SignedBy | None = None
    ) -> Stored[League]:
        """The command is made afresh if the league moves on before it is stored."""

        def decision(league: League, at: Instant, claim: Claim | None) -> list[Event]:
            command = command_for(league)
            events = decide(league, replace(command, claim=claim) if claim else command, at)
            if _can_go_on_for_ever(command):
                since = league.coming.opened_seq if league.coming else 0
                self._limits.require_room(SEASON_EVENTS, league.seq - since)
                self._limits.require_room(LEAGUE_EVENTS, league.seq + len(league.invited))
            return events

        try:
            signing = signed.signing if signed else None
            return await self._journal.change_signed(stream, decision, self._clock(), signing)
        except Refusal as refusal:
            if not (signed or isinstance(refusal, WrongMoment)):
                raise
            entries = await self._journal.entries(stream)
            folded = self._journal.fold(stream, entries)
            earlier = (signed and signed.held_in(entries)) or _repeated(
                entries, command_for(folded.state), refusal
            )
            if not earlier:
                raise
        return self._journal.recall(folded, earlier)

    async def start_of(self, stream: str, season: int) -> Stored[League] | None:
        entries = await self._journal.entries(stream)
        for entry in reversed(entries):
            if isinstance(event := read_event(entry), SeasonStarted) and event.season == season:
                folded = self._journal.fold(stream, entries)
                return self._journal.recall(folded, append_holding(entries, entry.seq))
        return None


def _can_go_on_for_ever(command: Command) -> bool:
    is_erasure = isinstance(command, Appoint) and command.by is None
    return isinstance(command, Enter) or (type(command) in _ARRANGED_BY and not is_erasure)


def _repeated(entries: list[Entry], command: Command, refusal: Refusal) -> Sequence[Entry] | None:
    """The append that has already done what the command asks, unless a later one has undone it."""
    if not isinstance(refusal, WrongMoment):
        return None
    newest_first = ((entry.seq, read_event(entry)) for entry in reversed(entries))
    if isinstance(refusal, AlreadyArranged):
        seqs = (seq for seq, event in newest_first if isinstance(event, _ARRANGED_BY[type(command)]))
        return append_holding(entries, next(seqs, 1))
    for seq, event in newest_first:
        if isinstance(command, CallOff) and isinstance(event, LeagueClosed):
            return append_holding(entries, seq)
        if isinstance(event, SeasonStarted | LeagueClosed):
            break
        if (
            isinstance(command, Enter | Withdraw | Remove)
            and isinstance(event, MemberSignedUp | MemberWithdrew | MemberRemoved)
            and event.player == command.player
        ):
            return append_holding(entries, seq) if isinstance(event, _DONE_BY[type(command)]) else None
    return None
