"""`python -m benchmarks.faults`: does a receipt hold when things break?"""

import shutil
import tempfile
from collections.abc import Awaitable, Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from pathlib import Path
from typing import TypeAlias

import click
import msgspec

from benchmarks.faults.cluster.network import leave_the_machines_network
from benchmarks.faults.cluster.programs import require_programs
from benchmarks.faults.cluster.run import run_on_cluster
from benchmarks.faults.disk import own_disk
from benchmarks.faults.report import Report
from benchmarks.faults.run import run
from benchmarks.faults.wall_clock import faketime_library
from service.cli.main import Failure
from service.errors import Unusable
from service.postgres.cluster import private_cluster
from service.process.signals import run_until_signal

Run: TypeAlias = Callable[[int, int, Callable[[str], None]], Awaitable[Report]]
Place: TypeAlias = Callable[[Path], AbstractContextManager[Run]]


@click.command()
@click.option("--faults", type=click.IntRange(1, 5000), default=200, show_default=True)
@click.option("--seed", type=int, default=1, show_default=True, help="It fixes the faults and their order.")
@click.option(
    "--cluster", is_flag=True, help="Cut and fail over the three nodes of deploy/cluster. It needs root."
)
@click.option(
    "--logs", type=click.Path(file_okay=False, path_type=Path), help="Keep the logs in this folder."
)
@click.option("--json", "as_json", is_flag=True, help="Print the report as one object.")
def command(faults: int, seed: int, cluster: bool, logs: Path | None, as_json: bool) -> None:
    """Play on two servers while things break, then check that nothing was lost.

    Exit status: 0 nothing was lost, 1 a check failed, 2 the run could not be finished.
    """
    try:
        report = _run(_on_cluster if cluster else _on_one_postgres, faults, seed, logs)
    except (Unusable, OSError) as error:
        raise Failure(str(error) or "The servers did not answer in time.") from error
    click.echo(msgspec.json.encode(report) if as_json else "\n".join(report.lines()))
    raise SystemExit(0 if report.sound else 1)


def _run(place: Place, faults: int, seed: int, logs: Path | None) -> Report:
    reports = []
    if logs:
        logs.mkdir(parents=True, exist_ok=True)
    # In /tmp, since a socket's path must be short.
    with tempfile.TemporaryDirectory(prefix="vortejo-faults-", dir="/tmp") as name:
        folder = Path(name)
        click.echo(f"Working in {folder}", err=True)
        with place(folder) as run_there:

            async def work() -> None:
                reports.append(await run_there(faults, seed, lambda line: click.echo(line, err=True)))

            try:
                run_until_signal(work())
            finally:
                if logs:
                    for log in (*folder.glob("*.log"), *folder.glob("disk/postgres/*.log")):
                        shutil.copy(log, logs)
    if not reports:
        raise Unusable("The run was stopped.")
    return reports[0]


@contextmanager
def _on_one_postgres(folder: Path) -> Iterator[Run]:
    with own_disk(folder / "disk") as disk, private_cluster(disk.folder):
        yield partial(run, folder, disk)


@contextmanager
def _on_cluster(folder: Path) -> Iterator[Run]:
    require_programs()
    faketime_library()  # It may have to be downloaded.
    leave_the_machines_network()
    yield partial(run_on_cluster, folder)


if __name__ == "__main__":
    command(prog_name="python -m benchmarks.faults")
