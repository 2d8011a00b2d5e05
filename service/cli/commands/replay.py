"""`vortejo replay`."""

import click

from service.cli.fetch import read_record
from service.cli.options import option
from service.terminal.replay import draw_record
from service.terminal.screen import open_console


@click.command()
@click.argument("source", metavar="FILE|URL")
@option("--seq", type=click.IntRange(min=1), metavar="N", help="Stop after this event.  [default: the last]")
def command(source: str, seq: int | None) -> None:
    """Draw a game: each turn's working, the board, the racks and the result.

    A URL is that of a game's record or page.
    """
    draw_record(open_console(), read_record(source), seq)
