"""Gathers a server's figures in Prometheus's text format."""

import asyncio
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import accumulate
from typing import get_args

from msgspec import Struct
from prometheus_client import Metric, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily

from events.entry import Entry, read_entry
from events.instant import Instant, later, moment, seconds_between
from events.store import ledger
from events.store.database import Connection
from projections.follow import read_models
from service.cosigning import kept
from service.counters import BOUNDS, BUCKETS, Cell, Counters
from service.database import DATABASE_AWAY
from service.database.standby import wait_for_standby
from service.feature import Feature
from service.jobs import Jobs
from service.log.deadlines import MARGIN_SECONDS, SWEEP_SECONDS
from service.mail import queue
from service.site import Site
from service.witness_client.address import WitnessAt
from service.witness_client.asking import Trouble

DATABASE_SECONDS = 2
SHARE_SECONDS = 0.25


class _Gathered(Struct, frozen=True):
    metrics: list[Metric]

    def collect(self) -> Iterable[Metric]:
        return self.metrics


class Metrics(Feature):
    def __init__(self, site: Site) -> None:
        self._pool = site.pool
        self._clock = site.clock
        self._counters = site.counters
        self._watchers = site.watchers
        self._follower = site.follower
        self._witnesses = site.settings.witnesses

    def start(self, jobs: Jobs) -> None:
        own = self._counters.own
        if not own[Cell.STARTS]:
            own[Cell.FIRST_START_TIME] = moment(self._clock()).timestamp()
        own[Cell.STARTS] += 1
        if self._counters.workers > 1:
            jobs.spawn(self._keep_sharing_watchers())

    async def exposition(self) -> bytes:
        """The server's own counts are there even while the database is away."""
        stored: list[Metric] = []
        with suppress(*DATABASE_AWAY):
            async with asyncio.timeout(DATABASE_SECONDS), self._pool.acquire() as connection:
                await wait_for_standby(connection)
                stored = await _stored(connection, self._clock(), self._witnesses)
        up = _gauge("database_up", "1 if the primary and any synchronous standby answer.", bool(stored))
        apart = _gauge("follower_apart", "1 while the follower's process answers.", self._follower.is_apart)
        self._counters.own[Cell.WATCHERS] = self._watchers.count
        return generate_latest(_Gathered([*_counted(self._counters), apart, up, *stored]))

    async def _keep_sharing_watchers(self) -> None:
        while True:
            self._counters.own[Cell.WATCHERS] = self._watchers.count
            await asyncio.sleep(SHARE_SECONDS)


def _counted(counters: Counters) -> Iterator[Metric]:
    counts = accumulate(counters.total(bucket) for bucket in range(BUCKETS))
    yield HistogramMetricFamily(
        "vortejo_move_seconds",
        "From an accepted action's request to its answer, the commit included.",
        buckets=list(zip([*map(str, BOUNDS), "+Inf"], counts, strict=True)),
        sum_value=counters.total(Cell.MOVE_SECONDS),
    )
    for name, meaning, cell in (
        ("moves_refused", "Actions that were answered with a 4xx.", Cell.MOVES_REFUSED),
        ("moves_failed", "Actions that were answered with a 5xx.", Cell.MOVES_FAILED),
        ("worker_starts", "Workers that have started, replacements included.", Cell.STARTS),
    ):
        yield CounterMetricFamily(f"vortejo_{name}", meaning, counters.total(cell))
    started = counters.earliest(Cell.FIRST_START_TIME)
    yield _gauge("start_time_seconds", "When this server started, in Unix time.", started)
    yield _gauge("workers", "Workers that this server is meant to have.", counters.workers)
    yield _gauge("watchers", "WebSockets that are watching a game.", counters.total(Cell.WATCHERS))


async def _stored(connection: Connection, now: Instant, witnesses: Sequence[WitnessAt]) -> list[Metric]:
    [(waiting, oldest, overdue, slowest)] = await connection.fetch(
        """SELECT (SELECT count(*) FROM outbox),
                  (SELECT body FROM events WHERE (stream, seq) =
                      (SELECT stream, seq FROM outbox ORDER BY arrival LIMIT 1)),
                  (SELECT count(*) FROM streams WHERE deadline < $1),
                  (SELECT min(position) FROM read_models WHERE name = ANY($2::text[]))""",
        moment(later(now, -MARGIN_SECONDS - 2 * SWEEP_SECONDS)),
        [model.name for model in read_models()],
    )
    size = await ledger.size(connection)
    age = seconds_between(read_entry(Entry(0, oldest)).at, now) if oldest else 0
    mail_wait = await queue.longest_wait(connection, now)
    return [
        _gauge("ledger_size", "Appends in the ledger.", size),
        _gauge("ledger_lag_appends", "Appends that are not yet in the ledger.", waiting),
        _gauge("ledger_lag_seconds", "The age of the oldest append not yet in the ledger.", max(0, age)),
        _gauge("read_model_lag_appends", "How far the slowest read model is behind.", size - (slowest or 0)),
        _gauge("overdue_deadlines", "Deadlines that should have been acted on by now.", overdue),
        _gauge("mail_wait_seconds", "The age of the oldest mail that is still to be sent.", mail_wait),
        *await _witnessed(connection, witnesses, size),
    ]


async def _witnessed(connection: Connection, witnesses: Sequence[WitnessAt], size: int) -> list[Metric]:
    lag = GaugeMetricFamily(
        "vortejo_witness_lag_appends", "Appends that a witness has not cosigned.", labels=["witness"]
    )
    troubles = GaugeMetricFamily(
        "vortejo_witness_trouble", "1 while a witness has this trouble.", labels=["witness", "trouble"]
    )
    for witness, state in zip(witnesses, await kept.states(connection, witnesses), strict=True):
        label = f"{witness.key.name}+{witness.key.id.hex()}"
        lag.add_metric([label], max(0, size - state.size))
        for trouble in get_args(Trouble):
            troubles.add_metric([label, trouble], trouble == state.trouble)
    return [lag, troubles]


def _gauge(name: str, meaning: str, value: float) -> Metric:
    return GaugeMetricFamily(f"vortejo_{name}", meaning, value)
