"""Works out how much of a turn was lost to outages, and makes the extension that gives it back."""

from collections.abc import Iterable, Sequence

from events.canonical import digest
from events.entry import Entry, Recorded, read_entry
from events.game import OPERATOR, DeadlineExtended, TurnStarted
from events.instant import Instant, later, moment, seconds_between
from events.store.database import Database
from events.store.texts import keep_text
from games.commands import ExtendDeadline
from games.state import Game
from projections.evidence.timeline import Outage
from service.log.outages import note_up, outages

LEAST_SHARE = 1 / 4  # of a move's time: enough to notice that the site is back


class Forgiveness:
    def __init__(self, db: Database, shortest_seconds: int | None) -> None:
        """An outage counts if it is at least that long. None forgives nothing."""
        self._db = db
        self._shortest_seconds = shortest_seconds

    async def extension(self, game: Game, entries: Sequence[Entry], now: Instant) -> ExtendDeadline | None:
        """What the mover is still owed, unless that too has run out by now."""
        if game.status != "playing" or not (down := await self.outages(now)):
            return None
        history = [read_entry(entry) for entry in entries[: game.seq]]
        deadline, forgiven = fair_deadline(history, game.terms.move_seconds, down)
        if deadline <= max(now, history[-1].at, game.deadline or now):
            return None
        reason = _reason(forgiven)
        # The text is no secret, so it can be its own salt. Then all the games of one outage share a row.
        reason_hash = await keep_text(self._db, reason, None, salt=digest(reason.encode()))
        return ExtendDeadline(deadline, OPERATOR, reason_hash)

    async def outages(self, now: Instant) -> list[Outage]:
        """Those that count, in order."""
        if self._shortest_seconds is None:
            return []
        down = await outages(self._db, now)
        if down and down[-1].until == now:
            await note_up(self._db, now)  # Otherwise it would seem longer the next time, and be owed again.
        return long_outages(down, self._shortest_seconds)


def long_outages(down: Iterable[Outage], shortest_seconds: int) -> list[Outage]:
    """A return that is shorter than that is none, so a server that keeps crashing has one long outage."""
    joined: list[Outage] = []
    for outage in down:
        if joined and seconds_between(joined[-1].until, outage.since) < shortest_seconds:
            outage = Outage(joined.pop().since, outage.until)
        joined.append(outage)
    return [each for each in joined if seconds_between(each.since, each.until) >= shortest_seconds]


def fair_deadline(
    history: Sequence[Recorded], move_seconds: int, down: Iterable[Outage]
) -> tuple[Instant, list[Outage]]:
    """The last turn's deadline if its clock had stood still in each outage, and the outages that it met.

    This starts from the deadline that the operator's extensions have not moved. So whatever they gave
    counts, by hand or for an earlier outage, and no time is given twice.
    """
    for recorded in history:
        if isinstance(event := recorded.event, TurnStarted):
            started, deadline, fair = recorded.at, event.deadline, event.deadline
            extra: list[tuple[Instant, float]] = []  # when an organiser gave time, and how much
        elif isinstance(event, DeadlineExtended):
            if event.by != OPERATOR:
                extra.append((recorded.at, seconds_between(deadline, event.deadline)))
            deadline = event.deadline
    met = []
    for outage in down:
        while extra and extra[0][0] < outage.until:
            fair = later(fair, extra.pop(0)[1])
        if outage.until > started and outage.since < max(fair, deadline):
            lost = seconds_between(max(outage.since, started), outage.until)
            fair = max(later(fair, lost), later(outage.until, min(lost, move_seconds * LEAST_SHARE)))
            met.append(outage)
    return later(fair, sum(seconds for _, seconds in extra)), met


def _reason(down: Sequence[Outage]) -> str:
    since, until = (f"{moment(at):%Y-%m-%d %H:%M:%S}" for at in (down[0].since, down[-1].until))
    if len(down) == 1:
        return f"The server had an outage from {since} to {until} UTC. That time is given back."
    return f"The server had {len(down)} outages between {since} and {until} UTC. That time is given back."
