"""Lists and revokes a player's tokens."""

from typing import Annotated

from msgspec import Meta, Struct

from events.event import PlayerId
from events.instant import Instant, instant
from events.store.database import Database
from service.people.directory import token_hash


class Token(Struct, frozen=True):
    id: str
    created: Instant
    client: Annotated[str, Meta(description="The User-Agent that signed in")]
    current: Annotated[bool, Meta(description="Whether this request came with it")]


async def tokens_of(db: Database, player: PlayerId, current: str) -> list[Token]:
    rows = await db.fetch(
        "SELECT id, created, client, hash = $2 FROM tokens WHERE player = $1 ORDER BY created DESC",
        player,
        token_hash(current),
    )
    return [Token(token, instant(created), *rest) for token, created, *rest in rows]


async def revoke(db: Database, player: PlayerId, token_id: str) -> bool:
    return bool(
        await db.fetchval("DELETE FROM tokens WHERE player = $1 AND id = $2 RETURNING true", player, token_id)
    )


async def sign_out(db: Database, token: str) -> None:
    await db.execute("DELETE FROM tokens WHERE hash = $1", token_hash(token))


async def revoke_all(db: Database, player: PlayerId, *, but: str | None = None) -> None:
    await db.execute(
        "DELETE FROM tokens WHERE player = $1 AND hash IS DISTINCT FROM $2", player, but and token_hash(but)
    )
