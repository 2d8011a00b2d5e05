"""`vortejo players`: administers accounts."""

import click

from events.store.database import Database
from games.arbiters import AlreadyArbiter, Grant, NotArbiter, Revoke
from projections.view import Person
from service.accounts.players import find_player
from service.cli.database import Storage, storage_options
from service.disputes import arbiters
from service.errors import Unusable
from service.site import Site

role_argument = click.argument(
    "role", type=click.Choice(["arbiter"], case_sensitive=False), metavar="arbiter"
)


@click.group()
def command() -> None:
    """Administer accounts."""


@command.command()
@click.argument("name")
@role_argument
@storage_options
def grant(name: str, role: str, storage: Storage) -> None:
    """Let a player rule on disputes. This is a public event."""

    async def appoint(site: Site) -> str:
        player = await _named(site.pool, name)
        try:
            await arbiters.change(site, Grant(player.id))
        except AlreadyArbiter:
            return f"{player.name} is already an {role}."
        return f"{player.name} is now an {role}."

    click.echo(storage.with_site(appoint).encode())


@command.command()
@click.argument("name")
@role_argument
@storage_options
def revoke(name: str, role: str, storage: Storage) -> None:
    """Stop a player from ruling on disputes, at once. Their earlier rulings stand."""

    async def dismiss(site: Site) -> str:
        player = await _named(site.pool, name)
        try:
            await arbiters.change(site, Revoke(player.id))
        except NotArbiter:
            return f"{player.name} was not an {role}."
        return f"{player.name} is no longer an {role}."

    click.echo(storage.with_site(dismiss).encode())


async def _named(db: Database, name: str) -> Person:
    player = await find_player(db, name.encode(errors="replace").decode())
    if player is None:
        raise Unusable(f"There is no player called {name!r}.")
    return player
