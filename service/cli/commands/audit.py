"""`vortejo audit`: checks a whole server from outside."""

import asyncio
import time
from os.path import realpath
from pathlib import Path

import click

from service.audit.report import Memory
from service.audit.run import SAMPLE, Plan, audit
from service.cli.audit_report import report_json, report_lines
from service.cli.audit_state import notebook_beside, read_state, write_state
from service.cli.fetch import say_waiting
from service.cli.options import option
from service.cli.verdicts import say
from service.cli.witness_option import witness_option
from service.client.receipts import read_keys
from service.client.remote import API, web_address
from service.errors import Unusable
from service.process.cores import usable_cores
from service.witness_client.address import WitnessAt

PROGRESS_SECONDS = 2
MOST_PROCESSES = 8  # by default; one server cannot keep more busy


class Terminal:
    """Shows progress on standard error, and keeps the state file."""

    def __init__(self, state: Path) -> None:
        self.memory = read_state(state)
        self._state = state
        self._shown = -float("inf")

    def progress(self, task: str, done: int, total: int) -> None:
        if done == total or time.monotonic() > self._shown + PROGRESS_SECONDS:
            click.echo(f"{task}: {done:,} of {total:,}", err=True)
            self._shown = time.monotonic()

    def waiting(self, seconds: int) -> None:
        say_waiting(seconds)

    def remember(self, memory: Memory) -> None:
        """A checkpoint may replace only the one that it was held against."""
        if read_state(self._state) != self.memory:
            raise Unusable(f"Another audit has changed {self._state} since this one began. Run it again.")
        write_state(self._state, memory)
        self.memory = memory


@click.command()
@click.argument("url")
@option(
    "--state",
    required=True,
    metavar="FILE",
    help="Keeps the last checkpoint. It is created if new, with FILE.notebook beside it.",
)
@option("--key", "keys", multiple=True, metavar="KEY", help="A key that you know is the server's.")
@witness_option("Require the ledger to extend what this witness has cosigned.")
@option("--new", "only_new", is_flag=True, help="Read only what has changed since last time, and a sample.")
@option(
    "--sample",
    type=click.IntRange(0),
    default=SAMPLE,
    show_default=True,
    help="With --new, how many old records, and how many profiles, to read again by chance.",
)
@option(
    "--processes",
    type=click.IntRange(1, 64),
    help=f"How many verify records.  [default: one for each core, up to {MOST_PROCESSES}]",
)
@option("--json", "as_json", is_flag=True, help="Print the report as JSON.")
def command(
    url: str,
    state: str,
    keys: tuple[str, ...],
    witnesses: tuple[WitnessAt, ...],
    only_new: bool,
    sample: int,
    processes: int | None,
    as_json: bool,
) -> None:
    """Check every record on a server, and that its ledger extends the one seen last time.

    URL is the server's root address. Exit status: 0 sound, 1 a fault, 2 the audit could not be finished.
    """
    root = str(web_address(url).with_query(None).with_fragment(None)).rstrip("/").removesuffix(API)
    path = Path(realpath(state))
    terminal, processes = Terminal(path), processes or min(usable_cores(), MOST_PROCESSES)
    plan = Plan(notebook=notebook_beside(path), only_new=only_new, sample=sample, processes=processes)
    try:
        report = asyncio.run(audit(root, terminal.memory, read_keys(keys), terminal, witnesses, plan))
    except KeyboardInterrupt:
        raise Unusable("The audit was stopped. The same command goes on from here.") from None
    if as_json:
        click.echo(report_json(report, root))
    else:
        say(report_lines(report, root))
    click.get_current_context().exit(1 if not report.sound else 0 if report.finished else 2)
