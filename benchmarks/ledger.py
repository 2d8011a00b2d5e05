"""`./run bench ledger`: how many appends a second one follower can take, alone on the machine."""

import statistics
import tempfile
import time
from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import click
import uvloop

from benchmarks.load.ballast import add_games
from benchmarks.load.scripts import Script, write_script
from benchmarks.load.stage import create_database
from events.store import ledger
from service.postgres.cluster import private_cluster
from service.settings import Settings
from service.site import Site, open_site

SCRIPTS = 8


class Pace(NamedTuple):
    appends: int
    seconds: float
    processor_seconds: float  # of this process, without Postgres


@click.command("ledger")
@click.option("--games", type=click.IntRange(1), default=1000, show_default=True, help="In each backlog.")
@click.option("--rounds", type=click.IntRange(1), default=5, show_default=True)
def ledger_ceiling(games: int, rounds: int) -> None:
    """Time the ledger as it works through a backlog, alone and with the read models."""
    with tempfile.TemporaryDirectory(prefix="vortejo-bench-") as data, private_cluster(Path(data)) as cluster:
        paces = uvloop.run(_measure(cluster, Path(data), games, rounds))
    click.echo(f"{'':22}appends   a second   slowest round   processor for each")
    for name, each_round in paces.items():
        rates = [pace.appends / pace.seconds for pace in each_round]
        cost = statistics.median(1e6 * pace.processor_seconds / pace.appends for pace in each_round)
        figures = f"{each_round[0].appends:9,}{statistics.median(rates):11,.0f}{min(rates):16,.0f}"
        click.echo(f"{name:20}{figures}{cost:18.1f} µs")


async def _measure(cluster: str, folder: Path, games: int, rounds: int) -> dict[str, list[Pace]]:
    """Each has a database of its own, so that the ledger alone leaves no backlog to the read models."""
    paces = {}
    for name, database in ("The ledger alone", "alone"), ("With the read models", "followed"):
        url = await create_database(cluster, database)
        async with open_site(Settings(database_url=url, key_file=folder / f"{database}.key")) as site:
            scripts = [write_script(number, site.clock()) for number in range(min(SCRIPTS, games))]
            settle = site.follower.settle_ledger if database == "alone" else site.follower.settle
            paces[name] = [await _one_round(site, scripts, games, settle) for _ in range(rounds)]
    return paces


async def _one_round(
    site: Site, scripts: Sequence[Script], games: int, settle: Callable[[], Awaitable[None]]
) -> Pace:
    await add_games(site, scripts, games, 1, site.clock())
    # As if all were played at once. A batch of whole games would have far fewer rows to write.
    await site.pool.execute(
        """WITH stored AS (DELETE FROM outbox RETURNING *)
           INSERT INTO outbox (stream, first, seq, hash)
           SELECT stream, first, seq, hash FROM stored ORDER BY first, stream"""
    )
    await site.pool.execute("VACUUM ANALYZE")
    before = await ledger.size(site.pool)
    began, computing = time.perf_counter(), time.process_time()
    await settle()
    seconds, computed = time.perf_counter() - began, time.process_time() - computing
    return Pace(await ledger.size(site.pool) - before, seconds, computed)
