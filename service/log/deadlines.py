"""Acts on the deadlines that have passed, with no request needed."""

import logging
import time

from events.instant import Instant, later, moment, seconds_between
from events.store.database import Pool
from events.store.streams import due
from projections.evidence.timeline import Outage
from projections.stream_kinds import GAME
from service.clock import Clock
from service.database import DATABASE_AWAY
from service.log.forgiveness import Forgiveness
from service.log.referee import Referee
from service.parallel import in_parallel
from service.refusals import DamagedRecord

SWEEP_SECONDS = 0.5
LOOK_AHEAD_SECONDS = 2
MARGIN_SECONDS = 1  # A move that came just in time is stored first.
DAMAGED_REST_SECONDS = 30  # Each look at a damaged game reads the whole of it.

log = logging.getLogger(__name__)


class Sweep:
    """Every server sweeps. Compare-and-set lets only one of them store each timeout."""

    def __init__(self, pool: Pool, referee: Referee, forgiveness: Forgiveness, clock: Clock) -> None:
        self._pool = pool
        self._referee = referee
        self._forgiveness = forgiveness
        self._clock = clock
        self._looked_past: Outage | None = None
        self._reported: set[str] = set()
        self._resting_until: dict[str, float] = {}
        self._advanced = time.monotonic()

    @property
    def idle_seconds(self) -> float:
        """Since it last finished a game, or found none overdue."""
        return time.monotonic() - self._advanced

    async def __call__(self) -> None:
        overdue = await due(self._pool, GAME.name, later(self._clock(), -MARGIN_SECONDS))
        if overdue:
            await in_parallel(map(self._call_time, overdue))
        self._advanced = time.monotonic()

    async def look_ahead(self) -> None:
        """Give the latest outage back at once to whoever has less of their own time left than it took.

        They would otherwise be warned of a deadline that will not hold, or shown a bank that is too low.
        """
        down = await self._forgiveness.outages(self._clock())
        if down and (latest := down[-1]) != self._looked_past:
            horizon = later(latest.until, seconds_between(latest.since, latest.until))
            near = await due(self._pool, GAME.name, horizon) + await self._on_bank_by(horizon)
            await in_parallel(self._call_time(game, early=True) for game in dict.fromkeys(near))
            self._looked_past = latest

    async def _on_bank_by(self, horizon: Instant) -> list[str]:
        """The games whose mover has a bank, and will be drawing on it by then."""
        rows = await self._pool.fetch(
            """SELECT game FROM lobby, CAST(convert_from(listing, 'UTF8') AS json) AS it
               WHERE status = 'playing' AND (it ->> 'deadline')::timestamptz
                   - (it -> 'banks' ->> (it ->> 'to_move')::int)::int * interval '1 second' <= $1""",
            moment(horizon),
        )
        return [row["game"] for row in rows]

    async def _call_time(self, game: str, *, early: bool = False) -> None:
        if time.monotonic() < self._resting_until.get(game, 0):
            return
        try:
            await self._referee.call_time(game, early=early)
        except DATABASE_AWAY:
            raise
        except DamagedRecord:  # The journal has told the operator.
            self._resting_until[game] = time.monotonic() + DAMAGED_REST_SECONDS
        except Exception:
            if game not in self._reported:
                self._reported.add(game)
                log.exception("Game %s is overdue and cannot be read; the sweep goes on without it", game)
        self._advanced = time.monotonic()
