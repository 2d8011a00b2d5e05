"""`python -m benchmarks.fuzz.growth`: what each command spends on a file, ten times that, and too much."""

import multiprocessing
import resource
import time
from multiprocessing.connection import Connection
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from click.testing import CliRunner
from msgspec import Struct

from benchmarks.fuzz.floods import FILE, READERS, Reader
from service.cli.main import vortejo

MEGABYTES = 4000
SECONDS = 300


class Cost(Struct, frozen=True):
    seconds: float  # of the processor
    megabytes: int
    said: str
    failed: bool = False

    def __str__(self) -> str:
        return f"{self.seconds:6.2f} s {self.megabytes:4} MB"


def cost_of(reader: Reader, file: Path) -> Cost:
    """In a process of its own, under a cap on memory and time."""
    forking = multiprocessing.get_context("fork")
    receiver, sender = forking.Pipe(duplex=False)
    child = forking.Process(target=_measure, args=(reader, file, sender))
    child.start()
    sender.close()
    try:
        cost: Cost = receiver.recv()
    except EOFError:
        cost = Cost(SECONDS, 0, "KILLED at a cap", failed=True)
    child.join()
    return cost


def _measure(reader: Reader, file: Path, sender: Connection) -> None:
    resource.setrlimit(resource.RLIMIT_DATA, (MEGABYTES * 10**6,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (SECONDS,) * 2)
    arguments = [str(file) if each == FILE else each for each in reader.arguments]
    began = time.process_time()
    with file.open("rb") as stdin:
        result = CliRunner().invoke(vortejo, arguments, stdin)
    seconds = time.process_time() - began
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1000
    failed = not isinstance(result.exception, SystemExit | None)
    said = repr(result.exception) if failed else result.output_bytes[:300].decode(errors="replace")
    sender.send(Cost(seconds, megabytes, said.replace(str(file), "FILE").partition("\n")[0][:90], failed))


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(READERS)))
@click.option(
    "--share", default=1.0, show_default=True, help="The larger file's size, as a share of the limit."
)
def growth(names: tuple[str, ...], share: float) -> None:
    """Feed each reader its floods. Exit status 1 if one meets a cap or ends in a traceback."""
    costs = []
    with TemporaryDirectory(prefix="vortejo-growth-") as folder:
        file = Path(folder, "flood")
        for name in names or READERS:
            reader = READERS[name]
            for kind, flood in reader.floods.items():
                for tenths in (1, 10):
                    file.write_bytes(flood(int(reader.limit * share * tenths / 10)))
                    costs.append(cost_of(reader, file))
                click.echo(f"{name:11} {kind:12} {costs[-2]} {costs[-1]}  {costs[-1].said}")
            with file.open("wb") as sparse:
                sparse.truncate(1000 * reader.limit)
            costs.append(cost_of(reader, file))
            click.echo(f"{name:11} {'too large':29} {costs[-1]}  {costs[-1].said}")
    click.get_current_context().exit(any(cost.failed for cost in costs))


if __name__ == "__main__":
    growth(prog_name="python -m benchmarks.fuzz.growth")
