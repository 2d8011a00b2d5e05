"""Decides and stores what people ask of a league. Asking twice stores it once, and gives the same receipt."""

from collections.abc import Sequence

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
from games.league.commands import Command, OrderNewcomers, Reschedule
from games.league.decide import decide
from games.league.state import League
from games.refusals import Refusal, WrongMoment
from games.tournament.commands import Appoint, CallOff, Describe, Enter, Invite, Remove, Withdraw
from games.tournament.refusals import AlreadyArranged
from service.limits import Quota
from service.log.journal import Stored
from service.log.retries import append_holding
from service.tournaments.submitting import Submitting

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


class LeagueCommands(Submitting[League, Command]):
    async def start_of(self, stream: str, season: int) -> Stored[League] | None:
        entries = await self._journal.entries(stream)
        for entry in reversed(entries):
            if isinstance(event := read_event(entry), SeasonStarted) and event.season == season:
                folded = self._journal.fold(stream, entries)
                return await self._journal.recall(folded, append_holding(entries, entry.seq))
        return None

    def _decide(self, state: League, command: Command, at: Instant) -> list[Event]:
        events = decide(state, command, at)
        if _can_go_on_for_ever(command):
            since = state.coming.opened_seq if state.coming else 0
            self._limits.require_room(SEASON_EVENTS, state.seq - since)
            self._limits.require_room(LEAGUE_EVENTS, state.seq + len(state.invited))
        return events

    def _repeated(self, entries: list[Entry], command: Command, refusal: Refusal) -> Sequence[Entry] | None:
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

    def _most_readers(self, state: League, event: Event) -> int:
        tells_all = isinstance(event, SeasonRescheduled | LeagueClosed)
        return len(state.players if tells_all else state.organisers)


def _can_go_on_for_ever(command: Command) -> bool:
    is_erasure = isinstance(command, Appoint) and command.by is None
    return isinstance(command, Enter) or (type(command) in _ARRANGED_BY and not is_erasure)
