"""`./run bench`: what a provable move costs, as ratios within one run on one Postgres with fsync on."""

import json
import resource
import statistics
import tempfile
from collections import defaultdict
from contextlib import AsyncExitStack
from pathlib import Path

import click
import uvloop

from benchmarks.audits import audits, measure_audits
from benchmarks.fair_play.command import fair_play
from benchmarks.greedy.command import greedy
from benchmarks.ledger import ledger_ceiling
from benchmarks.load.experiment import Experiment
from benchmarks.rerating import rerating
from service.database import connect
from service.postgres.cluster import private_cluster

AT_LEAST = {
    "moves_vs_released": 1,
    "minimal_vs_insert": 0.55,
    "signed_vs_unsigned": 0.75,
    "fold_vs_eventsourcing": 8,
    "fanout_vs_bare": 1.5,
    "large_vs_small": 0.9,
}
AT_MOST = {"audit_new_large_vs_small": 1.5}
FULL_RUNS = 3
MOST_CONNECTIONS = 400  # All our sites and every baseline, at its largest, share the one cluster.


async def make_room(cluster: str) -> None:
    """It takes effect when Postgres next starts."""
    connection = await connect(cluster)
    await connection.execute(f"ALTER SYSTEM SET max_connections = {MOST_CONNECTIONS}")
    await connection.close()


async def experiment(cluster: str, folder: Path) -> dict[str, list[float]]:
    async with AsyncExitStack() as stack:
        run = Experiment(stack, cluster, folder)
        await run.run()
    return run.samples | {name: [figure] for name, figure in (await measure_audits(cluster, folder)).items()}


@click.group(commands=[audits, fair_play, greedy, ledger_ceiling, rerating], invoke_without_command=True)
@click.option("--quick", is_flag=True, help=f"One run in place of {FULL_RUNS}.")
@click.option("--json", "as_json", is_flag=True, help="Print one object, with each figure under its name.")
def bench(quick: bool, as_json: bool) -> None:
    """Measure moves, folds, fan-out and audits against their baselines. Each figure is a median."""
    if click.get_current_context().invoked_subcommand:
        return
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(8192, hard)), hard))
    samples: defaultdict[str, list[float]] = defaultdict(list)
    for _ in range(1 if quick else FULL_RUNS):
        with tempfile.TemporaryDirectory(prefix="vortejo-bench-") as data:
            with private_cluster(Path(data)) as url:
                uvloop.run(make_room(url))
            with private_cluster(Path(data)) as url:
                for name, figures in uvloop.run(experiment(url, Path(data))).items():
                    samples[name] += figures
    names = sorted(samples, key=lambda name: name not in AT_LEAST | AT_MOST)
    medians = {name: round(statistics.median(samples[name]), 3) for name in names}
    if as_json:
        click.echo(json.dumps(medians))
        return
    for name, figure in medians.items():
        click.echo(f"{name:34}{figure:14,.2f}{verdict(name, figure)}")


def verdict(name: str, figure: float) -> str:
    if name in AT_LEAST:
        return f"  {'meets' if figure >= AT_LEAST[name] else 'MISSES'} at least {AT_LEAST[name]}"
    if name in AT_MOST:
        return f"  {'meets' if figure <= AT_MOST[name] else 'MISSES'} at most {AT_MOST[name]}"
    return ""


if __name__ == "__main__":
    bench(prog_name="./run bench")
