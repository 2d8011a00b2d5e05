"""Gathers a server's figures in Prometheus's text format."""

import asyncio
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import accumulate

from msgspec import Struct
from prometheus_client import Metric, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily

from events.entry import Entry, read_entry
from events.instant import Instant, later, moment, seconds_between
from events.store import ledger
from events.store.database import Connection
from projections.follow import read_models
from service.database import DATABASE_AWAY
from service.play.deadlines import MARGIN_SECONDS, SWEEP_SECONDS
from service.process.tally import BOUNDS, BUCKETS, Cell, Tally
from service.replication.standby import wait_for_standby
from service.site import Site

DATABASE_SECONDS = 2


class _Gathered(Struct, frozen=True):
    metrics: list[Metric]

    def collect(self) -> Iterable[Metric]:
        return self.metrics


async def exposition(site: Site) -> bytes:
    """The server's own counts are there even while the database is away."""
    stored: list[Metric] = []
    with suppress(*DATABASE_AWAY):
        async with asyncio.timeout(DATABASE_SECONDS), site.pool.acquire() as connection:
            await wait_for_standby(connection)
            stored = await _stored(connection, site.clock())
    up = _gauge("database_up", "1 if the primary and any synchronous standby answer.", bool(stored))
    site.tally.own[Cell.WATCHERS] = site.watchers.count
    return generate_latest(_Gathered([*_counted(site.tally), up, *stored]))


def _counted(tally: Tally) -> Iterator[Metric]:
    counts = accumulate(tally.total(bucket) for bucket in range(BUCKETS))
    yield HistogramMetricFamily(
        "vortejo_move_seconds",
        "From an accepted action's request to its answer, the commit included.",
        buckets=list(zip([*map(str, BOUNDS), "+Inf"], counts, strict=True)),
        sum_value=tally.total(Cell.MOVE_SECONDS),
    )
    for name, meaning, cell in (
        ("moves_refused", "Actions that were answered with a 4xx.", Cell.MOVES_REFUSED),
        ("moves_failed", "Actions that were answered with a 5xx.", Cell.MOVES_FAILED),
        ("worker_starts", "Workers that have started, replacements included.", Cell.STARTS),
    ):
        yield CounterMetricFamily(f"vortejo_{name}", meaning, tally.total(cell))
    yield _gauge("workers", "Workers that this server is meant to have.", tally.workers)
    yield _gauge("watchers", "WebSockets that are watching a game.", tally.total(Cell.WATCHERS))


async def _stored(connection: Connection, now: Instant) -> list[Metric]:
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
    return [
        _gauge("ledger_size", "Appends in the ledger.", size),
        _gauge("ledger_lag_appends", "Appends that are not yet in the ledger.", waiting),
        _gauge("ledger_lag_seconds", "The age of the oldest append not yet in the ledger.", max(0, age)),
        _gauge("read_model_lag_appends", "How far the slowest read model is behind.", size - (slowest or 0)),
        _gauge("overdue_deadlines", "Deadlines that should have been acted on by now.", overdue),
    ]


def _gauge(name: str, meaning: str, value: float) -> Metric:
    return GaugeMetricFamily(f"vortejo_{name}", meaning, value)
