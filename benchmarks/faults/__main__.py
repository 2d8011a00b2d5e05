"""`python -m benchmarks.faults`: does a receipt hold when things break?"""

import shutil
import tempfile
from pathlib import Path

import click
import msgspec

from benchmarks.faults.disk import own_disk
from benchmarks.faults.report import Report
from benchmarks.faults.run import run
from service.cli.main import Failure
from service.errors import Unusable
from service.postgres.cluster import private_cluster
from service.postgres.layout import Layout
from service.process.signals import run_until_signal


@click.command()
@click.option("--faults", type=click.IntRange(1, 5000), default=200, show_default=True)
@click.option("--seed", type=int, default=1, show_default=True, help="It fixes the faults and their order.")
@click.option(
    "--logs", type=click.Path(file_okay=False, path_type=Path), help="Keep the logs in this folder."
)
@click.option("--json", "as_json", is_flag=True, help="Print the report as one object.")
def command(faults: int, seed: int, logs: Path | None, as_json: bool) -> None:
    """Play on two servers while things break, then check that nothing was lost.

    Exit status: 0 nothing was lost, 1 a check failed, 2 the run could not be finished.
    """
    try:
        report = _run(faults, seed, logs)
    except (Unusable, OSError) as error:
        raise Failure(str(error) or "The servers did not answer in time.") from error
    click.echo(msgspec.json.encode(report) if as_json else "\n".join(report.lines()))
    raise SystemExit(0 if report.sound else 1)


def _run(faults: int, seed: int, logs: Path | None) -> Report:
    reports = []
    if logs:
        logs.mkdir(parents=True, exist_ok=True)
    # In /tmp, since a socket's path must be short.
    with tempfile.TemporaryDirectory(prefix="vortejo-faults-", dir="/tmp") as name:
        folder = Path(name)
        click.echo(f"Working in {folder}", err=True)
        with own_disk(folder / "disk") as disk, private_cluster(disk.folder):

            async def work() -> None:
                reports.append(await run(folder, disk, faults, seed, lambda line: click.echo(line, err=True)))

            try:
                run_until_signal(work())
            finally:
                if logs:
                    for log in (*folder.glob("*.log"), Layout.of(disk.folder).log):
                        shutil.copy(log, logs)
    if not reports:
        raise Unusable("The run was stopped.")
    return reports[0]


if __name__ == "__main__":
    command(prog_name="python -m benchmarks.faults")
