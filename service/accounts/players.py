"""Signs players up and in, and finds them by name."""

import secrets

from msgspec.structs import replace

from events.event import PlayerId
from events.instant import Instant
from events.store.database import Database
from projections.players.people import person_in
from projections.view import Person
from service.accounts.name_register import end_expired_holds, hold_name, taking_name
from service.accounts.passwords import hash_password, is_password
from service.ids import new_id
from service.people.directory import token_hash
from service.people.names import clean_name, folded
from service.people.sanctions import formerly_called, suspension_of
from service.refusals import NotFound, NotSignedIn

LONGEST_CLIENT = 200


class WrongPassword(NotSignedIn):
    message = "The name or the password is wrong."


async def sign_up(db: Database, name: str, password: str) -> Person:
    return await add_player(db, clean_name(name), await hash_password(password))


async def add_player(db: Database, name: str, password_hash: str) -> Person:
    player = Person(PlayerId(new_id()), name)
    async with taking_name(db, player.id, name) as connection:
        await connection.execute(
            "INSERT INTO players (id, name, folded, password) VALUES ($1, $2, $3, $4)",
            player.id,
            name,
            folded(name),
            password_hash,
        )
    return player


async def rename(db: Database, player: PlayerId, typed: str, now: Instant) -> Person:
    """The new name meets every rule that a newcomer's does, and the old one is kept back."""
    name = clean_name(typed)
    await end_expired_holds(db, now)
    async with taking_name(db, player, name) as connection:
        row = await connection.fetchrow(
            "SELECT id, name, automated FROM players WHERE id = $1 FOR UPDATE", player
        )
        if row is None:
            raise NotFound(what="player")
        await hold_name(connection, row["name"], now, player)
        await connection.execute(
            "UPDATE players SET name = $2, folded = $3 WHERE id = $1", player, name, folded(name)
        )
    return replace(person_in(row), name=name)


async def declare_bot(db: Database, player: PlayerId) -> None:
    """For good, or a rating that a program has won could be carried into the people's leaderboard."""
    await db.execute("UPDATE players SET automated = true WHERE id = $1 AND NOT automated", player)


async def sign_in(db: Database, name: str, password: str, client: str = "") -> tuple[Person, str]:
    """Names are public, so an unknown one need not be hidden by taking as long as a wrong password.

    A former name will do too, since a renamed player may have no other way to learn the new one.
    """
    for row in await db.fetch(
        """SELECT id, name, automated, password, suspended FROM players WHERE folded = $1 OR id = $2
           ORDER BY folded = $1 DESC""",
        folded(name),
        await formerly_called(db, name),
    ):
        if await is_password(password, row["password"]):
            if row["suspended"]:
                raise await suspension_of(db, row["id"])
            return person_in(row), await issue_token(db, row["id"], client, row["password"])
    raise WrongPassword


async def issue_token(db: Database, player: PlayerId, client: str = "", checked: str | None = None) -> str:
    """`checked` is the hash that a password matched. A change in the meantime must not miss this token."""
    token = secrets.token_urlsafe(32)
    issued = await db.fetchval(
        """INSERT INTO tokens (hash, id, player, client)
           SELECT $1, $2, id, $4 FROM players WHERE id = $3 AND password = coalesce($5, password) FOR SHARE
           RETURNING true""",
        token_hash(token),
        new_id(),
        player,
        "".join(filter(str.isprintable, client[:LONGEST_CLIENT])),
        checked,
    )
    if not issued:
        raise WrongPassword
    return token


async def set_suspended(db: Database, player: PlayerId, suspended: bool) -> bool:
    """Says whether that changed anything."""
    return bool(
        await db.fetchval(
            "UPDATE players SET suspended = $2 WHERE id = $1 AND suspended <> $2 RETURNING true",
            player,
            suspended,
        )
    )
