"""`vortejo clocks`: gives every player in a game more time."""

import click

from events.instant import DAY, seconds_between
from service.cli.database import Storage, storage_options
from service.cli.options import option
from service.clock import system_clock
from service.disputes.extensions import extend_all
from service.errors import Unusable
from service.terminal.durations import read_duration, spell_duration

LONGEST_SECONDS = 365 * DAY


@click.group()
def command() -> None:
    """Move the deadlines of games in play."""


@command.command()
@option("--by", required=True, metavar="TIME", help="How much later, such as 2h, 90m or '1 day 6 hours'.")
@option("--reason", required=True, metavar="TEXT", help="Why. Anyone can read it.")
@storage_options
def extend(by: str, reason: str, storage: Storage) -> None:
    """Move every running deadline later, even one that has passed.

    A server gives back the time of an outage by itself. Use this for one that it cannot notice, such as
    a failure of the network, or before starting a server with --forgive-outages off.
    """
    seconds = _seconds(by)
    extended = storage.with_site(lambda site: extend_all(site, seconds, reason))
    click.echo(f"Deadlines moved by {spell_duration(seconds)}: {len(extended.deadlines)}.")
    now = system_clock()
    if past := [deadline for deadline in extended.deadlines if deadline <= now]:
        behind = spell_duration(seconds_between(min(past), now))
        click.echo(f"Still in the past: {len(past)}, by up to {behind}. Extend again to save those games.")
    for game, cause in extended.failures.items():
        click.echo(f"Game {game} was left as it was. {cause}", err=True)
    click.get_current_context().exit(1 if extended.failures else 0)


def _seconds(by: str) -> int:
    try:
        seconds = read_duration(by)
    except ValueError as error:
        raise Unusable(f"Cannot read --by {by!r}: {error}.") from None
    if not 1 <= seconds <= LONGEST_SECONDS:
        raise Unusable(f"--by must be from 1s to {spell_duration(LONGEST_SECONDS)}, not {by!r}.")
    return seconds
