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

from benchmarks.fair_play.command import fair_play
from benchmarks.greedy.command import greedy
from benchmarks.load.experiment import Experiment
from benchmarks.rerating import rerating
from service.database import connect
from service.postgres.cluster import private_cluster

TARGETS = {
    "moves_vs_insert": 0.75,
    "moves_vs_eventsourcing": 6,
    "fold_vs_eventsourcing": 10,
    "fanout_vs_bare": 0.8,
    "large_vs_small": 0.9,
}
FULL_RUNS = 3
MOST_CONNECTIONS = 250  # Five of our processes and every baseline, at its largest, share the one cluster.


async def make_room(cluster: str) -> None:
    """It takes effect when Postgres next starts."""
    connection = await connect(cluster)
    await connection.execute(f"ALTER SYSTEM SET max_connections = {MOST_CONNECTIONS}")
    await connection.close()


async def experiment(cluster: str, folder: Path) -> dict[str, list[float]]:
    async with AsyncExitStack() as stack:
        run = Experiment(stack, cluster, folder)
        await run.run()
        return run.samples


@click.group(commands=[fair_play, greedy, rerating], invoke_without_command=True)
@click.option("--quick", is_flag=True, help=f"One run in place of {FULL_RUNS}.")
@click.option("--json", "as_json", is_flag=True, help="Print one object, with each figure under its name.")
def bench(quick: bool, as_json: bool) -> None:
    """Measure moves, folds and fan-out against their baselines. Each figure is a median."""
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
    names = [*TARGETS, *(name for name in samples if name not in TARGETS)]
    medians = {name: round(statistics.median(samples[name]), 3) for name in names}
    if as_json:
        click.echo(json.dumps(medians))
        return
    for name, figure in medians.items():
        target = TARGETS.get(name)
        verdict = "" if target is None else f"  {'meets' if figure >= target else 'MISSES'} {target}"
        click.echo(f"{name:28}{figure:14,.2f}{verdict}")


if __name__ == "__main__":
    bench(prog_name="./run bench")
