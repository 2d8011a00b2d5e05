"""Shows the public ledger: the server's keys, its signed head, proofs that it only grows, and its leaves."""

from collections.abc import Sequence

from events.proofs import OutOfRange
from events.receipt import receipt_text
from events.store import ledger
from events.store.keys import public_keys
from service.feature import Feature
from service.log.game_records import game_records
from service.log.ledger_answers import Consistency, GameRecords, KeyChange, LedgerEntry, LedgerPage
from service.refusals import BadQuery
from service.site import Site

LEAVES_A_PAGE = 1000


class Ledger(Feature):
    def __init__(self, site: Site) -> None:
        self.key = site.signer.verifier
        self._pool = site.pool
        self._records = site.records

    async def keys(self) -> list[KeyChange]:
        """Oldest first."""
        return [KeyChange(str(key.verifier), key.endorsement) for key in await public_keys(self._pool)]

    async def checkpoint(self) -> str:
        return await self._records.checkpoint(await ledger.size(self._pool))

    async def consistency(self, old: int, new: int | None) -> Consistency:
        new = await ledger.size(self._pool) if new is None else new
        try:
            return Consistency(await ledger.consistency_proof(self._pool, old, new))
        except OutOfRange as error:
            raise BadQuery(why=str(error)) from None

    async def page(self, after: int) -> LedgerPage:
        leaves = await ledger.leaves(self._pool, after, LEAVES_A_PAGE + 1)
        if not leaves and after > (size := await ledger.size(self._pool)):
            raise BadQuery(why=f"`after` is {after}, but the ledger has {size} leaves")
        page = leaves[:LEAVES_A_PAGE]
        return LedgerPage(await self._entries(page), leaves[-1].position if len(leaves) > len(page) else None)

    async def records(self, games: Sequence[str]) -> GameRecords:
        return GameRecords(await game_records(self._pool, self._records, games))

    async def _entries(self, leaves: Sequence[ledger.Leaf]) -> list[LedgerEntry]:
        rows = await self._pool.fetch(
            "SELECT id, kind FROM streams WHERE id = ANY($1::text[])", list({leaf.stream for leaf in leaves})
        )
        kinds = {row["id"]: row["kind"] for row in rows}
        return [
            LedgerEntry(
                index=leaf.position,
                stream=leaf.stream,
                kind=kinds.get(leaf.stream),
                seq=leaf.seq,
                hash=leaf.hash,
                leaf=receipt_text(self.key.name, leaf.stream, leaf.seq, leaf.hash),
            )
            for leaf in leaves
        ]
