"""`vortejo players`: administers accounts."""

from functools import partial

import click

from events.store.database import Database, Pool
from games.arbiters import AlreadyArbiter, Grant, NotArbiter, Revoke
from projections.view import Person
from service.accounts import invitations, recovery
from service.accounts.players import set_suspended
from service.app import App
from service.cli.database import Storage, storage_options
from service.cli.options import option
from service.disputes.feature import Arbitration
from service.errors import Unusable
from service.mail.relay import read_public_url
from service.people.directory import find_player
from service.personal_data import PersonalData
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
            await Arbitration(site).arbiters.change(order(player.id))
        except (AlreadyArbiter, NotArbiter):
            return f"{player.name} {needless}."
        return f"{player.name} {done}."

    click.echo(storage.with_site(change).encode())


@command.command("reset-password")
@click.argument("name")
@storage_options
def reset_password(name: str, storage: Storage) -> None:
    """Give a player a new, random password, print it, and sign them out everywhere."""

    async def reset(pool: Pool) -> str:
        return await recovery.reset_at_random(pool, (await _named(pool, name)).id)

    click.echo(storage.with_database(reset))


@command.command()
@click.argument("name")
@storage_options
def suspend(name: str, storage: Storage) -> None:
    """Shut a player out until they are restored. Their clocks keep running."""
    click.echo(storage.with_database(partial(_set_suspended, name, True)).encode())


@command.command()
@click.argument("name")
@storage_options
def restore(name: str, storage: Storage) -> None:
    """Let a suspended player back in."""
    click.echo(storage.with_database(partial(_set_suspended, name, False)).encode())


@command.command()
@click.argument("name")
@click.option("--yes", is_flag=True, help="Confirm it. It cannot be undone.")
@storage_options
def erase(name: str, yes: bool, storage: Storage) -> None:
    """Erase a player who cannot sign in to do it, and surrender their unfinished games."""
    if not yes:
        raise Unusable("An erasure cannot be undone. Add --yes to go ahead.")

    async def remove(site: Site) -> str:
        player = await _named(site.pool, name)
        await App(site)[PersonalData].erase_all(player.id)
        return f"{player.name} has been erased."

    click.echo(storage.with_site(remove).encode())


@command.command()
@option("--count", type=click.IntRange(1, 1000), default=1, show_default=True, help="How many links.")
@option("--uses", type=click.IntRange(1, 100_000), default=1, show_default=True, help="Sign-ups for each.")
@option("--days", type=click.IntRange(1, 3650), default=14, show_default=True, help="How long they last.")
@option("--public-url", metavar="URL", default="http://127.0.0.1:8080", show_default=True, help="For links.")
@storage_options
def invite(count: int, uses: int, days: int, public_url: str, storage: Storage) -> None:
    """Print links that let people sign up on a server that has `--sign-up invited`."""
    root = str(read_public_url(public_url)).rstrip("/")

    async def make(pool: Pool) -> list[str]:
        return [await invitations.invite(pool, uses, days) for _ in range(count)]

    for invitation in storage.with_database(make):
        click.echo(f"{root}/sign-up#{invitation}")


@command.command("withdraw-invitations")
@storage_options
def withdraw_invitations(storage: Storage) -> None:
    """Make every link that `invite` has printed useless."""
    click.echo(f"Invitations withdrawn: {storage.with_database(invitations.withdraw_all)}.")


async def _set_suspended(name: str, suspended: bool, db: Database) -> str:
    player = await _named(db, name)
    if await set_suspended(db, player.id, suspended):
        return f"{player.name} is {'now' if suspended else 'no longer'} suspended."
    return f"{player.name} {'is already' if suspended else 'was not'} suspended."


async def _named(db: Database, name: str) -> Person:
    player = await find_player(db, name.encode(errors="replace").decode())
    if player is None:
        raise Unusable(f"There is no player called {name!r}.")
    return player
