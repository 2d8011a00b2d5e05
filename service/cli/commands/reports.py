"""`vortejo reports`: lets the operator read and close reports, above all those that no moderator may."""

from collections.abc import Iterator
from typing import get_args

import click

from dictionaries.rows import printable
from projections.reports import About, ReportOutcome
from service.cli.database import Storage, storage_options
from service.cli.options import option
from service.moderation.role import is_moderator
from service.paging import Paging
from service.reports.closing import Closing
from service.reports.feature import Reports
from service.reports.report import QueuedReport
from service.site import Site

_SUBJECTS: dict[About, str] = {
    "name": "the name of",
    "player": "the player",
    "text": "a text by",
    "tournament": "the name of a tournament by",
}


@click.group()
def command() -> None:
    """Read and close players' reports. Only you see those about a moderator."""


@command.command("list")
@storage_options
def list_open(storage: Storage) -> None:
    """Print every open report, oldest first."""

    async def read(site: Site) -> list[str]:
        reports, page, described = Reports(site), Paging(), []
        while True:
            queue = await reports.queue(None, page)
            for report in queue.reports:
                lines = _describe(report, of_moderator=await is_moderator(site.pool, report.player.id))
                described.append("\n".join(map(printable, lines)))
            if queue.next is None:
                return described
            page = Paging(int(queue.next))

    click.echo(("\n\n".join(storage.with_site(read)) or "No report is open.").encode())


@command.command()
@click.argument("number", type=click.IntRange(1, 2**62))
@click.argument("outcome", type=click.Choice(get_args(ReportOutcome), case_sensitive=False))
@option("--reason", required=True, help="For the log, which every moderator reads. Name no reporter.")
@option("--remove-text", is_flag=True, help="Remove the text for good. Its author is told the reason.")
@storage_options
def close(number: int, outcome: ReportOutcome, reason: str, remove_text: bool, storage: Storage) -> None:
    """Close a report, and tell the reporter the outcome."""
    storage.with_site(lambda site: Reports(site).close(None, number, Closing(outcome, reason, remove_text)))
    click.echo(f"Report {number} is closed{', and its text is removed' if remove_text else ''}.")


def _describe(report: QueuedReport, *, of_moderator: bool) -> Iterator[str]:
    role = ", a moderator" if of_moderator else ""
    yield f"Report {report.id} of {report.at[:10]}: {_SUBJECTS[report.about]} {report.name}{role}"
    facts = {
        "Now called": report.player.name != report.name and report.player.name,
        "Game": report.game,
        "Tournament": report.tournament,
        "League": report.league,
        "Text": report.text,
        "Reporter": report.reporter.name,
        "Comment": report.comment,
    }
    for label, fact in facts.items():
        if fact:
            first, *others = fact.split("\n")
            yield f"  {label + ':':<12}{first}"
            yield from (f"  {'':<12}{line}" for line in others)
