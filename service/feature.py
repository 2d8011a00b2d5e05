"""What every feature is made from, and may fill in. `app.py` lists the features."""

from collections.abc import Collection
from typing import ClassVar

from msgspec import Struct

from events.event import PlayerId
from projections.view import Person
from service.jobs import Jobs
from service.site import Site


class Caller(Struct, frozen=True):
    """A signed-in player, and the token that they came with."""

    player: Person
    token: str


class Feature:
    """One part of a server. Routes reach the site only through features."""

    export_type: ClassVar[type[Struct]] = Struct  # the fields that it adds to a player's export

    def __init__(self, site: Site) -> None:
        """Take what is needed from the site, and start nothing: commands make features too."""

    def start(self, jobs: Jobs) -> None:
        """Begin what a server does by itself."""

    async def disconnect(self) -> None:
        """The server is stopping: end the answers that would never end by themselves."""

    async def stop(self) -> None:
        """Requests and jobs have ended: release what is left."""

    async def export(self, caller: Caller) -> Struct:
        """All that this feature holds about a player, as an instance of `export_type`."""
        return Struct()

    async def shared_texts(self, player: PlayerId) -> Collection[str]:
        """The account is about to be deleted: the hashes of texts that others rely on, and which stay."""
        return ()

    async def erase(self, player: PlayerId) -> None:
        """The account has just been deleted, with every row that refers to it: finish what it leaves."""
