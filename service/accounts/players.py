"""Signs players up and in, and finds them by name."""

import secrets
from hashlib import sha256

from events.event import PlayerId
from events.store.database import Database
from games.refusals import NotAllowed, Refusal, WrongMoment
from projections.view import Person
from service.accounts.names import clean_name, folded
from service.accounts.passwords import hash_password, is_password
from service.ids import new_id


class NotSignedIn(Refusal):
    """The request does not show who sent it."""


class WrongPassword(NotSignedIn):
    message = "The name or the password is wrong."


class Suspended(NotAllowed):
    message = "This account is suspended."


class NameTaken(WrongMoment):
    message = "The name {name} is taken."


async def sign_up(db: Database, name: str, password: str) -> Person:
    player = Person(PlayerId(new_id()), clean_name(name))
    added = await db.fetchval(
        """INSERT INTO players (id, name, folded, password) VALUES ($1, $2, $3, $4)
           ON CONFLICT (folded) DO NOTHING RETURNING true""",
        player.id,
        player.name,
        folded(player.name),
        await hash_password(password),
    )
    if not added:
        raise NameTaken(name=player.name)
    return player


async def sign_in(db: Database, name: str, password: str) -> Person:
    """Names are public, so an unknown one need not be hidden by taking as long as a wrong password."""
    row = await db.fetchrow(
        "SELECT id, name, password, suspended FROM players WHERE folded = $1", folded(name)
    )
    if row is None or not await is_password(password, row["password"]):
        raise WrongPassword
    if row["suspended"]:
        raise Suspended
    return Person(row["id"], row["name"])


async def issue_token(db: Database, player: PlayerId) -> str:
    token = secrets.token_urlsafe(32)
    await db.execute(
        "INSERT INTO tokens (hash, id, player) VALUES ($1, $2, $3)", token_hash(token), new_id(), player
    )
    return token


def token_hash(token: str) -> bytes:
    return sha256(token.encode(errors="replace")).digest()


async def find_player(db: Database, name: str) -> Person | None:
    row = await db.fetchrow("SELECT id, name FROM players WHERE folded = $1", folded(name))
    return Person(row["id"], row["name"]) if row else None
