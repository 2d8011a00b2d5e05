"""`vortejo serve`."""

import asyncio
import logging
import signal
import sys
from ipaddress import ip_network
from typing import Any

import click
import uvloop

from service.cli.database import Storage, storage_options
from service.cli.options import option
from service.postgres.cluster import keep_running
from service.server import address, listen, serve
from service.settings import Settings
from service.site import Site


@click.command()
@option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@option("--port", type=click.IntRange(0, 65535), default=8080, show_default=True, help="0 picks a free one.")
@storage_options
@option("--origin", help="The signing key's name, for a new database.  [default: random]")
@option("--limits", type=click.Choice(["on", "off"]), default="on", help="Off lifts rates and quotas.")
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
    "--sign-up", type=click.Choice(["open", "invited"]), default="open", help="Who may create an account."
)
def command(host: str, port: int, storage: Storage, limits: str, **chosen: Any) -> None:
    """Serve the games, the API and the web client."""
    logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s", level=logging.WARNING)
    # Until the loop takes over, a signal must still unwind the stack, so that Postgres is stopped.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: sys.exit(0))

    def ready(site: Site) -> None:
        if not storage.database_url:
            site.jobs.every(2, lambda: asyncio.to_thread(keep_running, storage.data))
        click.echo(f"Vortejo is serving on {address(listener)}")

    with listen(host, port) as listener, storage.url() as url:
        settings = Settings(database_url=url, key_file=storage.key_file, limits=limits == "on", **chosen)
        uvloop.run(serve(settings, listener, ready))
