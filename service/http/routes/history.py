"""Reading one game: its view, events, turns and record."""

from typing import Annotated

from aiohttp import ETag, web
from msgspec import Meta, Raw, Struct

from events.canonical import canonical, digest
from events.entry import read_entry
from events.store import ledger
from projections.record import Record
from projections.turns import Turn, turns
from projections.view import Person, View
from service.http.requests import BadQuery, Seq
from service.http.routing import Routes, json_response
from service.log.records import names_for_record
from service.play.feature import Gameplay
from service.play.views import entries_for, seat_of
from service.site import Site

ROUTES = Routes("Games")


class AtEvent(Struct, frozen=True):
    seq: Annotated[int, Meta(ge=1)] | None = None


class AfterEvent(Struct, frozen=True):
    after: Seq = 0

    def require_within(self, last: int) -> None:
        if self.after > last:
            raise BadQuery(why=f"`after` is {self.after}, but the last event is {last}")


class Entries(Struct, frozen=True):
    events: list[Raw]


class Turns(Struct, frozen=True):
    turns: list[Turn]


@ROUTES.get("/games/{game}")
async def game_view(play: Gameplay, player: Person | None, game: str, query: AtEvent) -> View:
    """A game as you may see it, now or after event `seq`."""
    reading = await play.reader.read(game)
    if query.seq is not None and query.seq > reading.now.head.seq:
        raise BadQuery(why=f"`seq` is {query.seq}, but the last event is {reading.now.head.seq}")
    return await play.reader.view(reading, player, query.seq)


@ROUTES.get("/games/{game}/events")
async def game_events(play: Gameplay, player: Person | None, game: str, query: AfterEvent) -> Entries:
    """A game's entries, with `opened` where it is yours, and everywhere once the game is over."""
    reading = await play.reader.read(game)
    query.require_within(reading.now.head.seq)
    state = reading.now.state
    return Entries(
        entries_for(state, seat_of(state, player), await play.reader.entries(reading, query.after))
    )


@ROUTES.get("/games/{game}/turns")
async def game_turns(play: Gameplay, game: str) -> Turns:
    """What each player did, with the working of each score."""
    reading = await play.reader.read(game)
    return Turns(turns(map(read_entry, await play.reader.entries(reading))))


@ROUTES.get("/games/{game}/record", answer=Record)
async def game_record(
    site: Site, play: Gameplay, request: web.Request, player: Person | None, game: str
) -> web.Response:
    """The record file, which `vortejo verify` checks without this server.

    That of a finished game has an ETag, and may be cached and asked for again with `If-None-Match`.
    """
    reading = await play.reader.read(game)
    state, head = reading.now.state, reading.now.head
    names = names_for_record([joined.player for joined in state.players], await play.reader.names(reading))
    tag = None
    if state.is_over and await ledger.position_of(site.pool, game, head.seq) is not None:
        tag = digest(canonical([head.hash, names, str(site.signer.verifier)]))[:32]
    if tag and any(held.value in (tag, "*") for held in request.if_none_match or ()):
        return _cacheable(web.Response(status=304), tag)
    entries = await play.reader.entries(reading)
    shown = entries_for(state, seat_of(state, player), entries)
    response = json_response(await site.records.record(game, entries[-1], shown, names))
    return _cacheable(response, tag) if tag else response


def _cacheable(response: web.Response, tag: str) -> web.Response:
    """Caches must ask each time, since a dispute lengthens a record and a name can be erased.

    The tag is weak because the ledger proof changes as the ledger grows, while an older one stays good.
    """
    response.etag = ETag(tag, is_weak=True)
    response.headers["Cache-Control"] = "public, no-cache"
    return response
