"""`vortejo players`: administers accounts."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

import click

from events.store.database import Database, Pool
from games.arbiters import AlreadyArbiter, Grant, NotArbiter, Revoke
from projections.players.people import read_people
from projections.view import Person, person
from service.app import App
from service.cli.database import Storage, storage_options
from service.cli.options import option
from service.clock import system_clock
from service.disputes.feature import Arbitration
from service.errors import Unusable
from service.mail.relay import read_public_url
from service.moderation.acts import OperatorsActs
from service.moderation.reading import LoggedAct, logged_acts
from service.people.directory import find_player
from service.people.names import folded
from service.people.sanctions import formerly_called
from service.personal_data import PersonalData
from service.site import Site

Answer = TypeVar("Answer")

ROLES = {"arbiter": "an arbiter", "moderator": "a moderator"}

role_argument = click.argument(
    "role", type=click.Choice(list(ROLES), case_sensitive=False), metavar="|".join(ROLES)
)
reason_option = option("--reason", metavar="TEXT", help="Why, for the moderators' log.")


@click.group()
def command() -> None:
    """Administer accounts. Each change stands in the moderators' log, and its player can read the reason."""


@command.command()
@click.argument("name")
@role_argument
@reason_option
@storage_options
def grant(name: str, role: str, reason: str | None, storage: Storage) -> None:
    """Let a player rule on disputes, or moderate the site. Making an arbiter is a public event."""
    player, changed = _set_role(storage, name, role, True, reason)
    _say(f"{player.name} is {'now' if changed else 'already'} {ROLES[role]}.")


@command.command()
@click.argument("name")
@role_argument
@reason_option
@storage_options
def revoke(name: str, role: str, reason: str | None, storage: Storage) -> None:
    """Take a role away, at once. Earlier rulings and acts stand, but a moderator's links stop working."""
    player, changed = _set_role(storage, name, role, False, reason)
    _say(f"{player.name} {'is no longer' if changed else 'was not'} {ROLES[role]}.")


@command.command()
@click.argument("name")
@click.argument("new_name")
@reason_option
@storage_options
def rename(name: str, new_name: str, reason: str | None, storage: Storage) -> None:
    """Give a player another name."""

    async def give_name(pool: Pool) -> tuple[Person, Person | None]:
        player = await _ever_named(pool, name)
        return player, await _acts(pool, reason).rename(player.id, new_name)

    player, renamed = storage.with_database(give_name)
    _say(
        f"{player.name} is now called {renamed.name}." if renamed else f"{player.name} already has that name."
    )


@command.command("reset-password")
@click.argument("name")
@reason_option
@storage_options
def reset_password(name: str, reason: str | None, storage: Storage) -> None:
    """Give a player a new, random password, print it, and sign them out everywhere."""
    _, password = _act(storage, name, reason, lambda acts, player: acts.reset_password(player.id))
    _say(password)


@command.command()
@click.argument("name")
@reason_option
@storage_options
def suspend(name: str, reason: str | None, storage: Storage) -> None:
    """Shut a player out until they are restored. Their clocks keep running."""
    player, changed = _act(storage, name, reason, lambda acts, player: acts.set_suspended(player.id, True))
    _say(f"{player.name} is {'now' if changed else 'already'} suspended.")


@command.command()
@click.argument("name")
@reason_option
@storage_options
def restore(name: str, reason: str | None, storage: Storage) -> None:
    """Let a suspended player back in."""
    player, changed = _act(storage, name, reason, lambda acts, player: acts.set_suspended(player.id, False))
    _say(f"{player.name} {'is no longer' if changed else 'was not'} suspended.")


@command.command()
@click.argument("name")
@reason_option
@storage_options
def mute(name: str, reason: str | None, storage: Storage) -> None:
    """Stop a player from writing messages and announcements. They play on."""
    player, changed = _act(storage, name, reason, lambda acts, player: acts.set_muted(player.id, True))
    _say(f"{player.name} is {'now' if changed else 'already'} muted.")


@command.command()
@click.argument("name")
@reason_option
@storage_options
def unmute(name: str, reason: str | None, storage: Storage) -> None:
    """Let a muted player write again."""
    player, changed = _act(storage, name, reason, lambda acts, player: acts.set_muted(player.id, False))
    _say(f"{player.name} {'is no longer' if changed else 'was not'} muted.")


@command.command()
@click.argument("name")
@click.option("--yes", is_flag=True, help="Confirm it. It cannot be undone.")
@reason_option
@storage_options
def erase(name: str, yes: bool, reason: str | None, storage: Storage) -> None:
    """Erase a player who cannot sign in to do it, and surrender their unfinished games."""
    if not yes:
        raise Unusable("An erasure cannot be undone. Add --yes to go ahead.")

    async def remove(site: Site) -> Person:
        player = await _named(site.pool, name)
        await _acts(site.pool, reason).erase(player, App(site)[PersonalData].erase_all)
        return player

    _say(f"{storage.with_site(remove).name} has been erased.")


@command.command()
@option("--count", type=click.IntRange(1, 1000), default=1, show_default=True, help="How many links.")
@option("--uses", type=click.IntRange(1, 100_000), default=1, show_default=True, help="Sign-ups for each.")
@option("--days", type=click.IntRange(1, 3650), default=14, show_default=True, help="How long they last.")
@option("--public-url", metavar="URL", default="http://127.0.0.1:8080", show_default=True, help="For links.")
@reason_option
@storage_options
def invite(count: int, uses: int, days: int, public_url: str, reason: str | None, storage: Storage) -> None:
    """Print links that let people sign up on a server that has `--sign-up invited`."""
    root = str(read_public_url(public_url)).rstrip("/")
    made = storage.with_database(lambda pool: _acts(pool, reason).invite(count, uses, days))
    for path in made.values():
        _say(root + path)


@command.command("withdraw-invitations")
@reason_option
@storage_options
def withdraw_invitations(reason: str | None, storage: Storage) -> None:
    """Make every invitation useless, whether `invite` or a moderator made it."""
    count = storage.with_database(lambda pool: _acts(pool, reason).withdraw_invitations())
    _say(f"Invitations withdrawn: {count}.")


@command.command()
@click.argument("name", required=False)
@option("--last", type=click.IntRange(1, 10**9), default=50, show_default=True, help="How many acts.")
@storage_options
def log(name: str | None, last: int, storage: Storage) -> None:
    """Print the latest acts of the moderators and the operator: all, or those to or by one player."""

    async def read(pool: Pool) -> list[LoggedAct]:
        return await logged_acts(pool, (await _ever_named(pool, name)).id if name else None, limit=last)

    _say("\n".join(map(_line, reversed(storage.with_database(read)))) or "Nothing has been logged.")


def _line(act: LoggedAct) -> str:
    """Names and reasons are quoted, so that none can pass for the operator or for another line."""
    parts = [
        act.at,
        repr(act.moderator.name) if act.moderator else "operator",
        act.act,
        act.target and repr(act.target.name),
        act.old_name and f"from {act.old_name!r} to {act.new_name!r}",
        act.places and f"places: {act.places}",
        act.report and f"report {act.report.number} ({act.report.about}): {act.report.outcome}",
        act.reason and f"reason: {act.reason!r}",
    ]
    return "  ".join(str(part) for part in parts if part)


def _set_role(
    storage: Storage, name: str, role: str, wanted: bool, reason: str | None
) -> tuple[Person, bool]:
    """Gives the player, and whether anything changed."""
    if role == "moderator":
        return _act(storage, name, reason, lambda acts, player: acts.set_moderator(player.id, wanted))

    async def set_arbiter(site: Site) -> tuple[Person, bool]:
        acts, player = _acts(site.pool, reason), await _named(site.pool, name)
        try:
            await Arbitration(site).arbiters.change(Grant(player.id) if wanted else Revoke(player.id))
        except (AlreadyArbiter, NotArbiter):
            return player, False
        await acts.note_arbiter(player.id, wanted)
        return player, True

    return storage.with_site(set_arbiter)


def _act(
    storage: Storage, name: str, reason: str | None, act: Callable[[OperatorsActs, Person], Awaitable[Answer]]
) -> tuple[Person, Answer]:
    async def do(pool: Pool) -> tuple[Person, Answer]:
        player = await _named(pool, name)
        return player, await act(_acts(pool, reason), player)

    return storage.with_database(do)


def _acts(pool: Pool, reason: str | None) -> OperatorsActs:
    return OperatorsActs(pool, system_clock(), reason)


async def _named(db: Database, name: str) -> Person:
    """A former name is not enough here, since the operator may mean someone else by it."""
    player = await _ever_named(db, name)
    if folded(player.name) != folded(name):
        raise Unusable(f"There is no player called {name!r}. The last one is now called {player.name!r}.")
    return player


async def _ever_named(db: Database, name: str) -> Person:
    text = name.encode(errors="replace").decode()
    if player := await find_player(db, text):
        return player
    if renamed := await formerly_called(db, text):
        return person(renamed, await read_people(db, [renamed]))
    raise Unusable(f"There is no player called {name!r}.")


def _say(text: str) -> None:
    click.echo(text.encode())
