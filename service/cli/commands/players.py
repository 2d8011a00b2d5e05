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
    _change_role(storage, name, Grant, done=f"is now an {role}", needless=f"is already an {role}")


@command.command()
@click.argument("name")
@role_argument
@storage_options
def revoke(name: str, role: str, storage: Storage) -> None:
    """Stop a player from ruling on disputes, at once. Their earlier rulings stand."""
    _change_role(storage, name, Revoke, done=f"is no longer an {role}", needless=f"was not an {role}")


def _change_role(
    storage: Storage, name: str, order: type[Grant | Revoke], *, done: str, needless: str
) -> None:
    async def change(site: Site) -> str:
        player = await _named(site.pool, name)
        try:
            await arbiters.change(site, order(player.id))
        except (AlreadyArbiter, NotArbiter):
            return f"{player.name} {needless}."
        return f"{player.name} {done}."

    click.echo(storage.with_site(change).encode())


async def _named(db: Database, name: str) -> Person:
    player = await find_player(db, name.encode(errors="replace").decode())
    if player is None:
        raise Unusable(f"There is no player called {name!r}.")
    return player
