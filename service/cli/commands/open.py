"""`vortejo open`."""

import asyncio
import threading
import webbrowser
from contextlib import suppress
from functools import partial
from pathlib import Path

import click
from yarl import URL

from service.cli.options import option
from service.client.connection import Connection, Refused
from service.client.remote import API, pasted_address
from service.client.saved_files import SavedFiles
from service.errors import Unusable
from service.own_page.app import serving_own_page
from service.own_page.origin import listening, own_origin
from service.postgres.folders import default_data_folder
from service.web.files import Client, read_client


@click.command()
@click.argument("url")
@option("--no-browser", is_flag=True, help="Only print the address.")
@option(
    "--page-port",
    "port",
    type=click.IntRange(1, 65535),
    help="The browser keeps a key for each port.  [default: always the same for one server]",
)
@option("--data", type=click.Path(file_okay=False, path_type=Path), help="Where witnesses are remembered.")
def command(url: str, no_browser: bool, port: int | None, data: Path | None) -> None:
    """Use the server at URL through your own copy of the web client, where no operator can read your key."""
    pasted, client = pasted_address(url), read_client()
    server = pasted.origin()
    saved = SavedFiles.of((data or default_data_folder()).expanduser(), str(server))
    _try(server)
    origin = own_origin(server, port)
    start = f"{origin}{_page(pasted, client)}"

    async def serve() -> None:
        with listening(origin) as listeners:
            async with serving_own_page(
                client, server, saved, origin, listeners, partial(click.echo, err=True)
            ):
                click.echo(
                    f"Your own page for {server} is at {start}\nIt stays there until you press Ctrl-C."
                )
                if not no_browser:  # Some browsers do not return until they are closed.
                    threading.Thread(target=webbrowser.open, args=[start], daemon=True).start()
                await asyncio.Future()

    with suppress(KeyboardInterrupt):
        asyncio.run(serve())


def _try(server: URL) -> None:
    """A server that is away is no reason to stop, since the page may have a move to stamp."""
    try:
        Connection(str(server), click.echo).get("/rulesets", dict)
    except Refused as refused:
        raise Unusable(f"{server} is not a Vortejo server. {refused}") from None
    except Unusable as trouble:
        click.echo(f"{trouble}\nCheck the address. The page will work once the server answers.", err=True)


def _page(pasted: URL, client: Client) -> str:
    """The same place in our copy, or else its home page."""
    place = str(pasted.relative())
    if place.startswith(f"{API}/"):
        place = "/".join(pasted.raw_path.removeprefix(API).split("/")[:3])
    return place if URL(place).path.partition("/")[2].partition("/")[0] in client.pages else "/"
