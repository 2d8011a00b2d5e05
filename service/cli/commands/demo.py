"""`vortejo demo`."""

import signal
import socket
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NoReturn

import click

from service.bots.feature import Bots
from service.cli.demo import Demo
from service.cli.options import option
from service.demo.clubs import two_clubs
from service.errors import Unusable
from service.http.server import listen
from service.terminal.screen import open_console, say

HOST = "127.0.0.1"
USUAL_PORT = 8080
PAUSE_SECONDS = 3
_ENDINGS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


@click.command()
@option("--port", type=click.IntRange(0, 65535), help="0 picks a free one.  [default: 8080 if it is free]")
def command(port: int | None) -> None:
    """See it work: bots play, two servers witness each other, forgeries are caught, and a site stays up."""
    console = open_console()
    for number in _ENDINGS:
        signal.signal(number, _leave)
    say(console, "Starting two scratch servers and their databases. Your own data is not touched.")
    with (
        _listen(port) as first,
        listen(HOST, 0) as second,
        TemporaryDirectory(prefix="vortejo-demo-") as scratch,
    ):
        folder = Path(scratch)
        folder.chmod(0o711)  # Under root, Postgres runs as another user, who must pass through.
        with two_clubs(folder, first, second) as (north, south):
            demo = Demo(console, north, south, folder)
            finished = demo.play_games()
            if not (demo.prove(finished[0].id) and demo.catch_operator()):
                sys.exit(1)
            north.app[Bots].pause_seconds = PAUSE_SECONDS
            demo.invite(finished)
            demo.keep_playing()


def _listen(port: int | None) -> socket.socket:
    try:
        return listen(HOST, USUAL_PORT if port is None else port)
    except Unusable:
        if port is not None:
            raise
        return listen(HOST, 0)


def _leave(*_: object) -> NoReturn:
    """Unwinds the stack once. A second signal must not cut the cleaning short."""
    for number in _ENDINGS:
        signal.signal(number, lambda *_: None)
    sys.exit(0)
