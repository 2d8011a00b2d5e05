"""Keeps the keys of this site's witnesses, and what each has cosigned."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta, Struct

from events.cosignatures import WitnessKey
from events.instant import Instant
from events.store.database import Database
from service.witness_client.address import WitnessAt
from service.witness_client.asking import Cosignature, Trouble


class WitnessState(Struct, frozen=True):
    key: str
    url: str
    size: Annotated[int, Meta(description="How many entries of the ledger it has cosigned")]
    at: Annotated[Instant | None, Meta(description="When it first cosigned that many, by its own clock")]
    trouble: Annotated[Trouble | None, Meta(description="Why the last request got no cosignature")]


async def enrol(db: Database, key: WitnessKey) -> int:
    """Gives its number. It is asked at once, so that a restore or a new key shows before the next move."""
    number: int = await db.fetchval(
        """INSERT INTO witnesses (key) VALUES ($1)
           ON CONFLICT (key) DO UPDATE SET unsure = true RETURNING number""",
        str(key),
    )
    return number


async def known_keys(db: Database) -> list[WitnessKey]:
    """Of every witness that a server of this site has ever been given, oldest first."""
    return [WitnessKey.parse(key) for (key,) in await db.fetch("SELECT key FROM witnesses ORDER BY number")]


async def keep(db: Database, witness: int, size: int, cosignature: Cosignature) -> None:
    """The first for a size stays, since an earlier time proves more."""
    await db.execute(
        "INSERT INTO cosignatures VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING",
        witness,
        size,
        cosignature.at,
        cosignature.signature.value,
    )


async def states(db: Database, witnesses: Sequence[WitnessAt]) -> list[WitnessState]:
    rows = await db.fetch(
        """SELECT key, url, coalesce(size, 0), at, trouble
           FROM unnest($1::text[], $2::text[]) WITH ORDINALITY AS given (key, url, place)
           LEFT JOIN witnesses USING (key)
           LEFT JOIN LATERAL (
               SELECT size, at FROM cosignatures WHERE witness = number ORDER BY size DESC LIMIT 1
           ) AS latest ON true
           ORDER BY place""",
        [str(witness.key) for witness in witnesses],
        [witness.url for witness in witnesses],
    )
    return [WitnessState(*row) for row in rows]
