"""`vortejo serve`."""

import logging
from contextlib import nullcontext
from functools import partial
from ipaddress import ip_network
from typing import Any

import click

from service.cli.database import Storage, storage_options
from service.cli.options import option
from service.cli.witness_option import witness_option
from service.http.server import address, allow_many_sockets, listen, serve
from service.log.outages import SHORTEST_OUTAGE_SECONDS
from service.postgres.restarts import kept_running
from service.process.cores import usable_cores
from service.process.follower_keeper import FollowerKeeper
from service.process.logs import LogFormat, start_logging
from service.process.signals import exit_on_signal, run_until_signal
from service.process.supervisor import supervise
from service.push.endpoints import read_push_service
from service.settings import FORGIVEN_SECONDS, Settings
from service.terminal.durations import read_duration, spell_duration

log = logging.getLogger(__name__)


def _shortest_outage(typed: str) -> int | None:
    if typed.strip().lower() == "off":
        return None
    if (seconds := read_duration(typed)) < SHORTEST_OUTAGE_SECONDS:
        raise ValueError(f"no outage under {SHORTEST_OUTAGE_SECONDS}s is noticed. To forgive none, write off")
    return seconds


@click.command()
@option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@option("--port", type=click.IntRange(0, 65535), default=8080, show_default=True, help="0 picks a free one.")
@storage_options
@option("--replica-url", metavar="URL", help="Read finished games from this Postgres replica.")
@option("--workers", type=click.IntRange(1, 64), default=1, show_default=True, help="Processes that serve.")
@option(
    "--follower",
    type=click.Choice(["auto", "apart", "inside"]),
    default="auto",
    show_default=True,
    help="Keep the ledger and read models in a process apart, or inside each worker. Auto goes by the cores.",
)
@option("--log-format", type=click.Choice(["text", "json"]), default="text", help="Of the log on stderr.")
@option("--origin", help="The signing key's name, for a new database.  [default: random]")
@option(
    "--limits", type=click.Choice(["on", "off"]), default="on", help="Off lifts shares, rates and quotas."
)
@option(
    "--trusted-proxy",
    "trusted_proxies",
    type=ip_network,
    metavar="ADDRESS[/BITS]",
    multiple=True,
    help="Believe X-Forwarded-For from this proxy. May be repeated.",
)
@option("--public-url", metavar="URL", help="The address that people use, for links in mail.")
@option("--smtp-url", metavar="URL", help="The mail server, such as smtps://user:password@host.")
@option("--mail-from", metavar="ADDRESS", help="The sender of mail.")
@option(
    "--trusted-push-service",
    "trusted_push_services",
    type=read_push_service,
    metavar="ORIGIN",
    multiple=True,
    help="Also send pushes to this service, though it is not on a public HTTPS host. May be repeated.",
)
@option(
    "--sign-up", type=click.Choice(["open", "invited"]), default="open", help="Who may create an account."
)
@option(
    "--forgive-outages",
    type=_shortest_outage,
    default=spell_duration(FORGIVEN_SECONDS),
    show_default=True,
    metavar="TIME|off",
    help="Give players back the time of each outage that is at least this long.",
)
@witness_option("Have the ledger cosigned by this witness.")
def command(
    host: str,
    port: int,
    storage: Storage,
    workers: int,
    follower: str,
    log_format: LogFormat,
    limits: str,
    **chosen: Any,
) -> None:
    """Serve the games, the API and the web client."""
    start_logging(log_format)
    exit_on_signal()
    allow_many_sockets()
    taken_cores = workers if storage.database_url else workers + 1  # The private Postgres needs one.
    is_apart = follower == "apart" or (follower == "auto" and usable_cores() > taken_cores)

    with (
        listen(host, port) as listener,
        storage.url() as url,
        nullcontext() if storage.database_url else kept_running(storage.data),
        FollowerKeeper(url, log_format, workers) if is_apart else nullcontext() as keeper,
    ):
        settings = Settings(database_url=url, key_file=storage.key_file, limits=limits == "on", **chosen)
        ready = partial(_when_serving, address(listener), keeper)
        lines = keeper.lines if keeper else []
        if workers == 1:
            run_until_signal(serve(settings, listener, ready, follower_line=lines[0] if lines else None))
        else:
            supervise(settings, listener, workers, log_format, ready, lines)


def _when_serving(url: str, keeper: FollowerKeeper | None) -> None:
    if keeper:
        keeper.start()
    click.echo(f"Vortejo is serving on {url}")
    log.info("Serving on %s", url)
