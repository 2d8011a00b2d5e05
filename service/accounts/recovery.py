"""Changes and resets passwords. Each change shuts out whoever knew the old one."""

import secrets

from events.event import PlayerId
from events.instant import Instant
from events.store.database import Connection, Database, Pool
from games.refusals import NotAllowed
from projections.players.people import person_in
from projections.view import Person
from service.accounts.links import BadLink, cancel_links, follow_link, read_link
from service.accounts.passwords import hash_password, is_password
from service.accounts.standing import standing_of
from service.accounts.tokens import revoke_all
from service.people.sanctions import suspension_of


class NotYourPassword(NotAllowed):
    """Not a 401, on which a client would throw away a token that is still good."""

    message = "That is not your present password."


async def require_password(db: Database, player: PlayerId, password: str) -> None:
    stored = await db.fetchval("SELECT password FROM players WHERE id = $1", player)
    if stored is None or not await is_password(password, stored):
        raise NotYourPassword


async def change_password(pool: Pool, player: PlayerId, password: str, keep_token: str | None) -> None:
    password_hash = await hash_password(password)
    async with pool.acquire() as connection, connection.transaction():
        await _replace(connection, player, password_hash, keep_token)


async def reset_at_random(connection: Connection, player: PlayerId) -> str:
    """For an operator to pass on: 64 bits, in a form that can be read aloud. Call it in a transaction."""
    password = "-".join(secrets.token_hex(2) for _ in range(4))
    await _replace(connection, player, await hash_password(password), None)
    return password


async def owner_of_reset_link(db: Database, token: str, now: Instant, *, sends_mail: bool) -> Person:
    """It refuses what `reset_by_link` would, and changes nothing."""
    return await _resettable(db, *await read_link(db, token, "reset", now), sends_mail)


async def reset_by_link(pool: Pool, token: str, password: str, now: Instant, *, sends_mail: bool) -> Person:
    password_hash = await hash_password(password)
    async with pool.acquire() as connection, connection.transaction():
        owner = await _resettable(connection, *await follow_link(connection, token, "reset", now), sends_mail)
        await _replace(connection, owner.id, password_hash, None)
    return owner


async def _resettable(db: Database, player: PlayerId, address: str | None, sends_mail: bool) -> Person:
    """A moderator's link went to no address. It must lead neither to a role nor to a usable address."""
    account = await db.fetchrow(
        """SELECT id, name, automated, suspended FROM players LEFT JOIN addresses ON player = id
           WHERE id = $1 AND (address IS NOT DISTINCT FROM $2 OR $2 IS NULL AND NOT $3)""",
        player,
        address,
        sends_mail,
    )
    if account is None or (address is None and (await standing_of(db, player)).has_role):
        raise BadLink
    if account["suspended"]:
        raise await suspension_of(db, player)
    return person_in(account)


async def _replace(connection: Connection, player: PlayerId, password_hash: str, keep: str | None) -> None:
    await connection.execute("UPDATE players SET password = $2 WHERE id = $1", player, password_hash)
    await revoke_all(connection, player, but=keep)
    await cancel_links(connection, player)
    await connection.execute("UPDATE addresses SET pending = NULL WHERE player = $1", player)
