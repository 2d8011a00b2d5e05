"""Decides and stores what people ask of a league. Asking twice stores it once, and gives the same receipt."""

from collections.abc import Sequence

from msgspec.structs import replace

from events.entry import Entry, read_entry, read_event
from events.event import Event
from events.instant import Instant
from events.league import (
    LeagueClosed,
    LeagueDescribed,
    LeagueOrganisersChanged,
    MemberRemoved,
    MemberSignedUp,
    MembersInvited,
    MemberWithdrew,
    NewcomersOrdered,
    SeasonRescheduled,
    SeasonStarted,
)
from events.store.database import Database
from events.store.texts import drop_text, keep_text, read_texts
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
from service.log.journal import Journal, Stored, StreamExists
from service.log.retries import IdempotencyKeyReused, SignedBy, append_holding

SEASON_EVENTS = Quota("changes to a league before one season", 3000)
# The rest of what a record may have is kept for the last withdrawals, and that season's start.
LEAGUE_EVENTS = Quota("events in one league", 9000)

_ARRANGED_BY: dict[type[Command], type[Event]] = {
    Invite: MembersInvited,
    Describe: LeagueDescribed,
    Appoint: LeagueOrganisersChanged,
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
        now, typed = self._clock(), [command.name, *filter(None, [command.description])]
        await self._lexicon.keep(await self._lexicon.words(command.games.dictionary.hash))
        hashes = [await keep_text(self._db, text, command.games.creator) for text in typed]
        try:
            return await self._journal.begin(stream, found(_with_texts(command, hashes), now), now)
        except (Refusal, StreamExists) as error:
            for text_hash in hashes:
                await drop_text(self._db, text_hash)
            if isinstance(error, Refusal):
                raise
        return await self._founded_before(stream, command, typed)

    async def submit(self, stream: str, command: Command, signing: Signing | None = None) -> Stored[League]:
        """Only a sign-up or a withdrawal can be signed."""
        signed = SignedBy.of(command.player, signing) if isinstance(command, Enter | Withdraw) else None

        def decision(league: League, at: Instant, claim: Claim | None) -> list[Event]:
            events = decide(league, replace(command, claim=claim) if claim else command, at)
            if isinstance(command, Enter) or type(command) in _ARRANGED_BY:  # No other can go on for ever.
                since = league.coming.opened_seq if league.coming else 0
                self._limits.require_room(SEASON_EVENTS, league.seq - since)
                self._limits.require_room(LEAGUE_EVENTS, league.seq)
            return events

        try:
            return await self._journal.change_signed(stream, decision, self._clock(), signing)
        except Refusal as refusal:
            if not (signed or isinstance(refusal, WrongMoment)):
                raise
            entries = await self._journal.entries(stream)
            earlier = (signed and signed.held_in(entries)) or _repeated(entries, command, refusal)
            if not earlier:
                raise
        return self._journal.recall(self._journal.fold(stream, entries), earlier)

    async def start_of(self, stream: str, season: int) -> Stored[League] | None:
        entries = await self._journal.entries(stream)
        for entry in reversed(entries):
            if isinstance(event := read_event(entry), SeasonStarted) and event.season == season:
                folded = self._journal.fold(stream, entries)
                return self._journal.recall(folded, append_holding(entries, entry.seq))
        return None

    async def _founded_before(self, stream: str, command: Found, typed: list[str]) -> Stored[League]:
        entries = await self._journal.entries(stream)
        folded, first = self._journal.fold(stream, entries), append_holding(entries, 1)
        terms = folded.state.terms
        hashes = [terms.name, *filter(None, [terms.description])]
        texts = await read_texts(self._db, hashes)
        again = _with_texts(
            replace(command, games=replace(command.games, secret=folded.state.secret)), hashes
        )
        same_texts = [texts[text].text for text in hashes if text in texts] == typed
        if not same_texts or found(again, read_entry(first[0]).at) != [*map(read_event, first)]:
            raise IdempotencyKeyReused
        return self._journal.recall(folded, first)


def _with_texts(command: Found, hashes: Sequence[str]) -> Found:
    return replace(command, name=hashes[0], description=hashes[1] if hashes[1:] else None)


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
