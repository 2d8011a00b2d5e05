"""The public ledger: the server's keys, its signed head, proofs that it only grows, and its leaves."""

from typing import Annotated

from aiohttp import web
from msgspec import Meta, Struct, field

from events.instant import MINUTE
from events.proofs import OutOfRange
from events.store import ledger
from events.store.keys import public_keys
from service.http.requests import BadQuery
from service.http.routing import Routes
from service.limits import Rate
from service.log.ledger_answers import Consistency, Endorsements, KeyChange, LedgerPage
from service.site import Site

ROUTES = Routes("Ledger")

LEAVES_A_PAGE = 1000
PAGES = Rate("pages of the ledger", 600, MINUTE)

Size = Annotated[int, Meta(ge=0, le=ledger.LARGEST)]


class Sizes(Struct, frozen=True):
    old: Size = field(name="from")
    to: Annotated[Size | None, Meta(description="By default, the present size")] = None


class AfterLeaves(Struct, frozen=True):
    after: Annotated[Size, Meta(description="How many leaves to skip")] = 0


@ROUTES.get("/ledger/key", media_type="text/plain")
async def ledger_key(site: Site) -> web.Response:
    """The key that signs receipts and checkpoints, as a C2SP verifier key."""
    return _plain(f"{site.signer.verifier}\n")


@ROUTES.get("/ledger/keys", media_type="text/plain")
async def ledger_keys(site: Site) -> web.Response:
    """Every key that this server has signed with, one a line, oldest first."""
    return _plain("".join(f"{key.verifier}\n" for key in await public_keys(site.pool)))


@ROUTES.get("/ledger/endorsements")
async def ledger_endorsements(site: Site) -> Endorsements:
    """Every key, oldest first, with the note in which the one before vouches for it."""
    return Endorsements(
        [KeyChange(str(key.verifier), key.endorsement) for key in await public_keys(site.pool)]
    )


@ROUTES.get("/ledger/checkpoint", media_type="text/plain")
async def ledger_checkpoint(site: Site) -> web.Response:
    """The ledger's size and root hash, as a signed C2SP checkpoint."""
    return _plain(await site.records.checkpoint(await ledger.size(site.pool)))


@ROUTES.get("/ledger/consistency")
async def ledger_consistency(site: Site, query: Sizes) -> Consistency:
    """The RFC 9162 proof that the ledger of `to` leaves starts with that of `from` leaves."""
    new = await ledger.size(site.pool) if query.to is None else query.to
    try:
        return Consistency(await ledger.consistency_proof(site.pool, query.old, new))
    except OutOfRange as error:
        raise BadQuery(why=str(error)) from None


@ROUTES.get("/ledger/entries", rate=PAGES)
async def ledger_entries(site: Site, query: AfterLeaves) -> LedgerPage:
    """Up to 1,000 leaves in order, from index `after`."""
    leaves = await ledger.leaves(site.pool, query.after, LEAVES_A_PAGE + 1)
    if not leaves and query.after > (size := await ledger.size(site.pool)):
        raise BadQuery(why=f"`after` is {query.after}, but the ledger has {size} leaves")
    page = leaves[:LEAVES_A_PAGE]
    return LedgerPage(
        await site.records.ledger_entries(page), leaves[-1].position if len(leaves) > len(page) else None
    )


def _plain(text: str) -> web.Response:
    return web.Response(text=text, headers={"Cache-Control": "no-cache"})
