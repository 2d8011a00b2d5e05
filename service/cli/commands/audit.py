"""`vortejo audit`: checks a whole server from outside."""

import asyncio
import time
from os.path import realpath
from pathlib import Path

import click

from service.audit.report import Memory
from service.audit.run import audit
from service.cli.audit_report import report_lines
from service.cli.audit_state import read_state, write_state
from service.cli.fetch import say_waiting
from service.cli.options import option
from service.cli.verdicts import say
from service.cli.witness_option import witness_option
from service.client.receipts import read_keys
from service.client.remote import API, web_address
from service.errors import Unusable
from service.witness_client.address import WitnessAt

PROGRESS_SECONDS = 2


class Terminal:
    """Shows progress on standard error, and keeps the state file."""

    def __init__(self, state: Path) -> None:
        self._state = state
        self._shown = -float("inf")

    def progress(self, task: str, done: int, total: int) -> None:
        if done == total or time.monotonic() > self._shown + PROGRESS_SECONDS:
            click.echo(f"{task}: {done:,} of {total:,}", err=True)
            self._shown = time.monotonic()

    def waiting(self, seconds: int) -> None:
        say_waiting(seconds)

    def remember(self, memory: Memory) -> None:
        write_state(self._state, memory)


@click.command()
@click.argument("url")
@option("--state", required=True, metavar="FILE", help="Keeps the last checkpoint. It is created if new.")
@option("--key", "keys", multiple=True, metavar="KEY", help="A key that you know is the server's.")
@witness_option("Require the ledger to extend what this witness has cosigned.")
def command(url: str, state: str, keys: tuple[str, ...], witnesses: tuple[WitnessAt, ...]) -> None:
    """Check every record on a server, and that its ledger extends the one seen last time.

    URL is the server's root address. Exit status: 0 sound, 1 a fault, 2 the audit could not be finished.
    """
    root = str(web_address(url).with_query(None).with_fragment(None)).rstrip("/").removesuffix(API)
    path = Path(realpath(state))
    try:
        report = asyncio.run(audit(root, read_state(path), read_keys(keys), Terminal(path), witnesses))
    except KeyboardInterrupt:
        raise Unusable("The audit was stopped. The same command goes on from here.") from None
    say(report_lines(report, root))
    click.get_current_context().exit(1 if not report.sound else 0 if report.finished else 2)
