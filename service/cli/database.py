"""The options that say where a server's data is, and how a command gets at it."""

import functools
import os
from collections.abc import Awaitable, Callable, Coroutine, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

import click
import uvloop
from msgspec import Struct

from events.store.database import Pool
from games.refusals import Refusal
from service.cli.options import option
from service.database import DATABASE_AWAY, open_database
from service.errors import Unusable
from service.postgres.cluster import private_cluster
from service.postgres.folders import default_data_folder
from service.settings import FORGIVEN_SECONDS, Settings
from service.site import Site, open_site

Answer = TypeVar("Answer")


class Storage(Struct, frozen=True):
    data: Path
    database_url: str | None
    key_file: Path

    @contextmanager
    def url(self) -> Iterator[str]:
        """The database that was given, or else the private cluster, which runs for as long as it is used."""
        if self.database_url:
            yield self.database_url
        else:
            with private_cluster(self.data) as url:
                yield url

    def settings(self, url: str, *, limits: bool = True) -> Settings:
        """For a command other than `serve`. It may be the first to run, and so make the site's key."""
        origin = None if self.key_file.exists() else os.environ.get("VORTEJO_ORIGIN") or None
        return Settings(
            database_url=url,
            key_file=self.key_file,
            origin=origin,
            limits=limits,
            forgive_outages=FORGIVEN_SECONDS,
        )

    def with_database(self, work: Callable[[Pool], Awaitable[Answer]]) -> Answer:
        """Run something that needs no key."""

        async def connected(url: str) -> Answer:
            async with open_database(url) as pool:
                return await work(pool)

        return self._run(connected)

    def with_site(self, work: Callable[[Site], Awaitable[Answer]]) -> Answer:
        """Run something that appends events, and so signs them. Running servers notice within seconds."""

        async def connected(url: str) -> Answer:
            async with open_site(self.settings(url)) as site:
                answer = await work(site)
                await site.follower.settle_ledger()
                return answer

        return self._run(connected)

    def _run(self, work: Callable[[str], Coroutine[Any, Any, Answer]]) -> Answer:
        with self.url() as url:
            try:
                return uvloop.run(work(url))
            except Refusal as refusal:
                raise Unusable(str(refusal)) from refusal
            except DATABASE_AWAY as error:
                if isinstance(error, BrokenPipeError) or getattr(error, "filename", None):
                    raise
                raise Unusable(f"The database went away: {error or type(error).__name__}") from error


def storage_options(command: Callable[..., Answer]) -> Callable[..., Answer]:
    """Give a command --data, --database-url and --key-file, as its one argument `storage`."""

    @option(
        "--data",
        type=click.Path(file_okay=False, path_type=Path),
        help="The folder for the key and the private database.",
    )
    @option("--database-url", metavar="URL", help="Use this Postgres in place of the private one.")
    @option(
        "--key-file",
        type=click.Path(dir_okay=False, path_type=Path),
        help="The private signing key.  [default: signing.key in the data folder]",
    )
    @functools.wraps(command)
    def gathered(data: Path | None, database_url: str | None, key_file: Path | None, **others: Any) -> Answer:
        folder = (data or default_data_folder()).expanduser()
        key = key_file.expanduser() if key_file else folder / "signing.key"
        return command(storage=Storage(folder, database_url, key), **others)

    return gathered
