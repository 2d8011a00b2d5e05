"""Finds players for a moderator: one by any name that they have had, or many by a part of a name."""

import asyncio
import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated, Literal

from asyncpg import Record
from msgspec import Meta, Struct

from events.event import PlayerId
from events.store.database import Database
from service.people.directory import Directory
from service.people.names import folded
from service.people.sanctions import formerly_called
from service.refusals import NotFound

_X_SYSTEM = re.compile("(?<=[cghjsu])x")  # Esperanto's accents, on a keyboard without them
# A place is text that sorts as the list does: the very name first, and then the newest.
_PLACE = (
    """((folded = $1)::int || to_char(joined AT TIME ZONE 'UTC', 'YYYYMMDDHH24MISSUS') || id) COLLATE "C" """
)


class PlayerSearch(Struct, frozen=True):
    name: Annotated[str, Meta(max_length=200, description="A part of it, in any case and accents")] = ""
    only: Literal["suspended", "moderators"] | None = None
    after: Annotated[str | None, Meta(description="A page's `next`")] = None
    limit: Annotated[int, Meta(ge=1, le=500)] = 50


async def known_as(db: Database, directory: Directory, name_or_id: str) -> PlayerId:
    """A former name counts, so that a rename can be sent again and an old link still leads to its player."""
    if found := await directory.find(name_or_id):
        return found.id
    if renamed := await formerly_called(db, name_or_id):
        return renamed
    raise NotFound(what="player")


async def search(db: Database, wanted: PlayerSearch) -> tuple[list[PlayerId], str | None]:
    """A page of players, and its `next`."""
    name = folded(wanted.name)
    parts = [_bare(name), _X_SYSTEM.sub("", _bare(name))]
    # Postgres knows accents only through an extension, so names that are not ASCII are compared here.
    accented = await db.fetch("SELECT id, folded FROM players WHERE folded ~ '[^ -~]'") if name else []
    rows = await db.fetch(
        f"""SELECT id, {_PLACE} AS place FROM players
            WHERE (strpos(folded, $2) > 0 OR strpos(folded, $3) > 0 OR id IN (SELECT unnest($4::text[])))
              AND CASE $5::text WHEN 'suspended' THEN suspended
                                WHEN 'moderators' THEN id IN (SELECT player FROM moderators) ELSE true END
              AND ($6::text IS NULL OR {_PLACE} < $6)
            ORDER BY place DESC LIMIT $7""",
        name,
        *parts,
        await asyncio.to_thread(_holding, parts, accented),
        wanted.only,
        wanted.after,
        wanted.limit + 1,
    )
    shown = rows[: wanted.limit]
    return [row["id"] for row in shown], shown[-1]["place"] if len(rows) > wanted.limit else None


def _holding(parts: Sequence[str], players: Sequence[Record]) -> list[PlayerId]:
    bare = {player: _bare(name) for player, name in players}
    return [player for player, name in bare.items() if any(part in name for part in parts)]


def _bare(name: str) -> str:
    return "".join(map(_bare_letter, unicodedata.normalize("NFD", name)))


@lru_cache(maxsize=10_000)
def _bare_letter(sign: str) -> str:
    """Unicode does not take a letter such as ł or ø apart, but its name says what it is made from."""
    if unicodedata.combining(sign):
        return ""
    latin = re.fullmatch(r"LATIN SMALL LETTER (?:DOTLESS )?(\w)(?: WITH .*)?", unicodedata.name(sign, ""))
    return latin[1].lower() if latin else sign
