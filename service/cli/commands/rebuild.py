"""`vortejo rebuild`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

from events.store.database import Pool
from projections.follow import read_models, rebuild
from service.cli.database import Storage, storage_options
from service.log.rebuild import Findings, repair_heads

MOST_NAMED = 20


@click.command()
@storage_options
def command(storage: Storage) -> None:
    """Fold every read model again from the log, and repair the streams' heads. Servers may keep running."""
    findings = storage.with_database(_rebuild_all)
    for stream, why in findings.unreadable.items():
        click.echo(f"Stream {stream!a} cannot be folded: {why!a}", err=True)
    if findings.unreadable:
        raise click.exceptions.Exit(1)


async def _rebuild_all(pool: Pool) -> Findings:
    async with pool.acquire() as connection:
        with _progress("streams") as progress:
            findings = await repair_heads(connection, progress)
        click.echo(f"streams: {findings.checked} checked, {len(findings.repaired)} repaired")
        for stream in findings.repaired[:MOST_NAMED]:
            click.echo(f"  repaired {stream!a}")
        for model in read_models():
            with _progress(model.name) as progress:
                await rebuild(connection, model, progress)
            folded = await connection.fetchval("SELECT position FROM read_models WHERE name = $1", model.name)
            click.echo(f"{model.name}: folded again from {folded} appends")
    return findings


@contextmanager
def _progress(name: str) -> Iterator[Callable[[int, int], None]]:
    """On standard error: a bar in a terminal, and in a log a line for each tenth of the way."""
    console, tenths = Console(stderr=True), 0
    columns = name, BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task(name, total=None)

        def show(done: int, total: int) -> None:
            nonlocal tenths
            bar.update(task, completed=done, total=total)
            if bar.disable and done < total and 10 * done // total > tenths:
                tenths = 10 * done // total
                click.echo(f"{name}: {done} of {total}", err=True)

        yield show
