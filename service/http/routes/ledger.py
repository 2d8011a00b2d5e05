"""The public ledger: the server's keys, its signed head, proofs that it only grows, and its leaves."""

from typing import Annotated

from aiohttp import web
from msgspec import Meta, Struct, field

from events.instant import MINUTE
from events.store.ledger import LARGEST
from service.http.routing import Routes
from service.ledger import Ledger
from service.limits import Rate
from service.log.ledger_answers import RECORDS_AT_ONCE, Consistency, Endorsements, GameRecords, LedgerPage

ROUTES = Routes("Ledger")

PAGES = Rate("pages of the ledger", 600, MINUTE)

Size = Annotated[int, Meta(ge=0, le=LARGEST)]


class Sizes(Struct, frozen=True):
    old: Size = field(name="from")
    to: Annotated[Size | None, Meta(description="By default, the present size")] = None


class AfterLeaves(Struct, frozen=True):
    after: Annotated[Size, Meta(description="How many leaves to skip")] = 0


class GameIds(Struct, frozen=True):
    games: Annotated[
        str, Meta(max_length=512, description=f"Ids, with commas between. The first {RECORDS_AT_ONCE} count")
    ] = ""


@ROUTES.get("/ledger/key", media_type="text/plain")
async def ledger_key(ledger: Ledger) -> web.Response:
    """The key that signs receipts and checkpoints, as a C2SP verifier key."""
    return _plain(f"{ledger.key}\n")


@ROUTES.get("/ledger/keys", media_type="text/plain")
async def ledger_keys(ledger: Ledger) -> web.Response:
    """Every key that this server has signed with, one a line, oldest first."""
    return _plain("".join(f"{each.key}\n" for each in await ledger.keys()))


@ROUTES.get("/ledger/endorsements")
async def ledger_endorsements(ledger: Ledger) -> Endorsements:
    """Every key, oldest first, with the note in which the one before vouches for it."""
    return Endorsements(await ledger.keys())


@ROUTES.get("/ledger/checkpoint", media_type="text/plain")
async def ledger_checkpoint(ledger: Ledger) -> web.Response:
    """The ledger's size and root hash, as a signed C2SP checkpoint."""
    return _plain(await ledger.checkpoint())


@ROUTES.get("/ledger/consistency")
async def ledger_consistency(ledger: Ledger, query: Sizes) -> Consistency:
    """The RFC 9162 proof that the ledger of `to` leaves starts with that of `from` leaves."""
    return await ledger.consistency(query.old, query.to)


@ROUTES.get("/ledger/entries", rate=PAGES)
async def ledger_entries(ledger: Ledger, query: AfterLeaves) -> LedgerPage:
    """Up to 1,000 leaves in order, from index `after`."""
    return await ledger.page(query.after)


@ROUTES.get("/ledger/records")
async def ledger_records(ledger: Ledger, query: GameIds) -> GameRecords:
    """Several games' records, as a stranger gets them but with no names.

    Any game may be left out, such as one that is long or damaged. Its own route then has the record.
    """
    return await ledger.records(query.games.split(",")[:RECORDS_AT_ONCE])


def _plain(text: str) -> web.Response:
    return web.Response(text=text, headers={"Cache-Control": "no-cache"})
