"""Reads a player's stored notices in one order: those that events cause, and the direct ones between them."""

from collections.abc import Collection
from typing import NamedTuple, Self

import msgspec

from events.event import PlayerId
from events.store.database import Database
from projections.models import notices
from projections.notices import Notice, NoticeKind

_POSITION_BITS = 40
_LAST = 2**22 - 1  # the highest number that a page's `next` has room for

_decode = msgspec.json.Decoder(Notice).decode


class Place(NamedTuple):
    """At each position of the ledger, the direct notices come first, and those of its append last."""

    position: int
    number: int = _LAST

    @classmethod
    def from_cursor(cls, cursor: int) -> Self:
        from_last, position = divmod(cursor, 2**_POSITION_BITS)
        return cls(position, _LAST - from_last)

    def cursor(self) -> int:
        """For an append's notices, it is just the position."""
        return ((_LAST - self.number) << _POSITION_BITS) + self.position


NEWEST = Place(2**_POSITION_BITS)


async def by_place(
    db: Database, player: PlayerId, before: Place, limit: int | None, kinds: Collection[NoticeKind]
) -> dict[Place, list[Notice]]:
    """Newest first."""
    caused = await notices.by_append(db, player, before.position, limit, kinds)
    direct = await db.fetch(
        """SELECT position, number, array_agg(notice ORDER BY id) FROM direct_notices
           WHERE player = $1 AND (position, number) < ($2, $3) AND kind = ANY($5::text[])
           GROUP BY position, number ORDER BY position DESC, number DESC LIMIT $4""",
        player,
        *before,
        limit,
        kinds,
    )
    found = {Place(position): together for position, together in caused.items()}
    found |= {Place(position, number): [*map(_decode, together)] for position, number, together in direct}
    return {place: found[place] for place in sorted(found, reverse=True)[:limit]}
