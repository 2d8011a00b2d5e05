"""Works out how much of a turn was lost to outages, and makes the extension that gives it back."""

import asyncio
from collections.abc import Iterable, Sequence

from msgspec import Struct

from events.canonical import digest
from events.entry import Entry, Recorded, read_entry
from events.game import OPERATOR, DeadlineExtended, TimeGiven, TurnStarted
from events.instant import MINUTE, Instant, later, moment, seconds_between
from events.store.database import Database
from events.store.texts import keep_text
from games.commands import ExtendDeadline
from games.refusals import Overtaken
from games.state import Game
from projections.evidence.timeline import Outage
from service.clock import Clock
from service.log.outages import note_if_up, outages

LEAST_SHARE = 1 / 4  # of a move's time: enough to notice that the site is back
LEAST_WITH_BANK_SECONDS = 2 * MINUTE  # Of a quick clock's move, that share is over before a page reconnects.


class _Added(Struct, frozen=True):
    """Time that someone other than the operator added to a turn."""

    at: Instant
    seconds: float
    is_banked: bool


class Forgiveness:
    def __init__(self, db: Database, shortest_seconds: int | None, clock: Clock) -> None:
        """An outage counts if it is at least that long. None forgives nothing."""
        self._db = db
        self._shortest_seconds = shortest_seconds
        self._clock = clock
        self._noting = asyncio.Lock()
        self._notes = 0  # that have been begun
        self._noted = 0, Instant("")  # the number and time of the last that was stored

    async def extension(self, game: Game, entries: Sequence[Entry], now: Instant) -> ExtendDeadline | None:
        """What the mover is still owed, unless that too has run out by now.

        Raises `Overtaken` if the clock was ahead and has been put right since `now`. The time for which it
        was ahead is then noted by both clocks, and would be charged twice.
        """
        down = await self.outages(now) if game.status == "playing" else []
        if self._clock() < now:
            raise Overtaken
        if not down:
            return None
        history = [read_entry(entry) for entry in entries[: game.seq]]
        deadline, forgiven = fair_deadline(history, game.terms.move_seconds, down, game.terms.bank_seconds)
        if deadline <= max(now, history[-1].at, game.deadline or now):
            return None
        reason = _reason(forgiven)
        # The text is no secret, so it can be its own salt. Then all the games of one outage share a row.
        reason_hash = await keep_text(self._db, reason, None, salt=digest(reason.encode()))
        return ExtendDeadline(deadline, OPERATOR, reason_hash)

    async def may_owe(self, game: Game, now: Instant) -> bool:
        """False if no outage can have fallen in this turn, which is known without reading the game."""
        if game.to_move is None or game.deadline is None or not (down := await self.outages(now)):
            return False
        started = later(game.deadline, -game.terms.move_seconds - game.bank_of(game.to_move))
        return bool(game.extended_for) or down[-1].until > started

    async def outages(self, now: Instant) -> list[Outage]:
        """Those that count, in order. One that is under way is waited out, since only its end shows it.

        So nothing is charged to a player in an outage's first seconds, to be stored when it is over.
        """
        if self._shortest_seconds is None:
            return []
        # The clock may have been ahead when `now` was read, and have been put right since.
        down = await outages(self._db, max(now, await self._next_note()))
        return long_outages(down, self._shortest_seconds)

    async def _next_note(self) -> Instant:
        """The time of a note that was begun after this call. Callers that wait together share one.

        Unlike one of `SharedRuns`, a note that hangs ends with its caller, and so holds up no later one.
        """
        too_early = self._notes
        async with self._noting:
            if self._noted[0] <= too_early:
                self._notes += 1
                self._noted = self._notes, await note_if_up(self._db, self._clock)
            return self._noted[1]


def long_outages(down: Iterable[Outage], shortest_seconds: int) -> list[Outage]:
    """A return that is shorter than that is none, so a server that keeps crashing has one long outage."""
    joined: list[Outage] = []
    for outage in down:
        if joined and seconds_between(joined[-1].until, outage.since) < shortest_seconds:
            outage = Outage(joined.pop().since, outage.until)
        joined.append(outage)
    return [each for each in joined if seconds_between(each.since, each.until) >= shortest_seconds]


def fair_deadline(
    history: Sequence[Recorded], move_seconds: int, down: Iterable[Outage], bank_seconds: int = 0
) -> tuple[Instant, list[Outage]]:
    """The last turn's deadline if its clock had stood still in each outage, and the outages that it met.

    This starts from the deadline that the operator's extensions have not moved. So whatever they gave
    counts, by hand or for an earlier outage, and no time is given twice.
    """
    for recorded in history:
        if isinstance(event := recorded.event, TurnStarted):
            started, deadline, fair = recorded.at, event.deadline, event.deadline
            added: list[_Added] = []
        elif isinstance(event, DeadlineExtended):
            if event.by != OPERATOR:
                added.append(_Added(recorded.at, seconds_between(deadline, event.deadline), is_banked=False))
            deadline = event.deadline
        elif isinstance(event, TimeGiven) and event.deadline:
            added.append(_Added(recorded.at, event.seconds, is_banked=True))
            deadline = event.deadline
    bank, met = seconds_between(started, fair) - move_seconds, []
    for outage in down:
        while added and added[0].at < outage.until:
            more = added.pop(0)
            fair, bank = later(fair, more.seconds), bank + more.seconds * more.is_banked
        if outage.until > started and outage.since < max(fair, deadline):
            since = max(outage.since, started)
            lost = seconds_between(since, outage.until)
            # The time to notice the return comes on top of what was then left in the bank.
            banked = max(min(seconds_between(since, fair), bank), 0)
            least = min(lost, _least_seconds(move_seconds, bank_seconds)) + banked
            fair = max(later(fair, lost), later(outage.until, least))
            met.append(outage)
    return later(fair, sum(more.seconds for more in added)), met


def _least_seconds(move_seconds: int, bank_seconds: int) -> float:
    with_bank = min((move_seconds + bank_seconds) * LEAST_SHARE, LEAST_WITH_BANK_SECONDS)
    return max(move_seconds * LEAST_SHARE, with_bank)


def _reason(down: Sequence[Outage]) -> str:
    since, until = (f"{moment(at):%Y-%m-%d %H:%M:%S}" for at in (down[0].since, down[-1].until))
    if len(down) == 1:
        return f"The server had an outage from {since} to {until} UTC. That time is given back."
    return f"The server had {len(down)} outages between {since} and {until} UTC. That time is given back."
