"""Invitations to sign up, for a server that takes nobody else."""

import secrets

from events.event import PlayerId
from events.store.database import Database, Pool
from games.refusals import NotAllowed
from projections.view import Person
from service.accounts.links import link_hash
from service.accounts.passwords import hash_password
from service.accounts.players import add_player
from service.people.names import clean_name

_USABLE = """hash = $1 AND uses > 0 AND expires > now()
             AND NOT EXISTS (SELECT FROM players WHERE id = maker AND suspended)"""


class InvitationNeeded(NotAllowed):
    message = "This server takes new players by invitation only. Ask a moderator or the operator for a link."


class BadInvitation(NotAllowed):
    message = "This invitation is unknown, used up or out of date. Ask for a new link."


async def invite(
    db: Database, uses: int, days: int, maker: PlayerId | None = None, entry: int | None = None
) -> str:
    """`maker` is a moderator, and `entry` the act's number in their log."""
    invitation = secrets.token_hex(16)
    await db.execute(
        """INSERT INTO sign_up_invitations (hash, uses, expires, maker, entry)
           VALUES ($1, $2, now() + make_interval(days => $3), $4, $5)""",
        link_hash(invitation),
        uses,
        days,
        maker,
        entry,
    )
    return invitation


async def number_of(db: Database, invitation: str) -> int:
    """It names an invitation, but admits nobody."""
    number: int = await db.fetchval(
        "SELECT number FROM sign_up_invitations WHERE hash = $1", link_hash(invitation)
    )
    return number


async def withdraw(db: Database, number: int | None) -> list[int]:
    """One invitation, or all. Gives the uses left of each that could still have been used."""
    rows = await db.fetch(
        """DELETE FROM sign_up_invitations WHERE number = coalesce($1, number)
           RETURNING uses, expires > now()""",
        number,
    )
    return [uses for uses, in_date in rows if uses and in_date]


async def end_those_of(db: Database, maker: PlayerId) -> None:
    await db.execute("DELETE FROM sign_up_invitations WHERE maker = $1", maker)


async def require_usable(db: Database, invitation: str) -> None:
    if not await db.fetchval(f"SELECT true FROM sign_up_invitations WHERE {_USABLE}", link_hash(invitation)):
        raise BadInvitation


async def sign_up_invited(pool: Pool, name: str, password: str, invitation: str | None) -> Person:
    """A sign-up that is refused, as for a name that is taken, does not use the invitation up."""
    if not invitation:
        raise InvitationNeeded
    name, password_hash = clean_name(name), await hash_password(password)
    async with pool.acquire() as connection, connection.transaction():
        if not await connection.fetchval(
            f"UPDATE sign_up_invitations SET uses = uses - 1 WHERE {_USABLE} RETURNING true",
            link_hash(invitation),
        ):
            raise BadInvitation
        return await add_player(connection, name, password_hash)
