"""Reading one game: its view, events, turns and record."""

from typing import Annotated

from aiohttp import ETag, web
from msgspec import Meta, Raw, Struct

from events.canonical import canonical, digest
from events.entry import read_entry
from events.store import ledger
from projections.record import Record
from projections.turns import Turn, turns
from projections.view import Person, View, person, view
from service.http.requests import BadQuery, Seq
from service.http.routing import Routes, json_response
from service.log.records import record
from service.play.answers import entries_for, seat_of
from service.replication.reading import read_game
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
async def game_view(site: Site, player: Person | None, game: str, query: AtEvent) -> View:
    """A game as you may see it, now or after event `seq`."""
    reading = await read_game(site, game)
    now = then = reading.now
    if query.seq is not None and query.seq > now.head.seq:
        raise BadQuery(why=f"`seq` is {query.seq}, but the last event is {now.head.seq}")
    if query.seq is not None and query.seq < now.head.seq:
        then = site.games.fold(game, (await reading.entries())[: query.seq])
    seat, names = seat_of(now.state, player), await reading.names()
    return view(then.state, game, then.created, names, seat, all_racks=now.state.is_over)


@ROUTES.get("/games/{game}/events")
async def game_events(site: Site, player: Person | None, game: str, query: AfterEvent) -> Entries:
    """A game's entries, with `opened` where it is yours, and everywhere once the game is over."""
    reading = await read_game(site, game)
    query.require_within(reading.now.head.seq)
    state = reading.now.state
    return Entries(entries_for(state, seat_of(state, player), await reading.entries(query.after)))


@ROUTES.get("/games/{game}/turns")
async def game_turns(site: Site, game: str) -> Turns:
    """What each player did, with the working of each score."""
    reading = await read_game(site, game)
    return Turns(turns(map(read_entry, await reading.entries())))


@ROUTES.get("/games/{game}/record", answer=Record)
async def game_record(site: Site, request: web.Request, player: Person | None, game: str) -> web.Response:
    """The record file, which `vortejo verify` checks without this server.

    That of a finished game has an ETag, and may be cached and asked for again with `If-None-Match`.
    """
    reading = await read_game(site, game)
    state, head, known = reading.now.state, reading.now.head, await reading.names()
    names = {str(joined.player): person(joined.player, known).name for joined in state.players}
    tag = None
    if state.is_over and await ledger.position_of(site.pool, game, head.seq) is not None:
        tag = digest(canonical([head.hash, names, str(site.signer.verifier)]))[:32]
    if tag and any(held.value in (tag, "*") for held in request.if_none_match or ()):
        return _cacheable(web.Response(status=304), tag)
    entries = await reading.entries()
    shown = entries_for(state, seat_of(state, player), entries)
    response = json_response(await record(site.pool, site.signer, game, entries[-1], shown, names))
    return _cacheable(response, tag) if tag else response


def _cacheable(response: web.Response, tag: str) -> web.Response:
    """Caches must ask each time, since a dispute lengthens a record and a name can be erased.

    The tag is weak because the ledger proof changes as the ledger grows, while an older one stays good.
    """
    response.etag = ETag(tag, is_weak=True)
    response.headers["Cache-Control"] = "public, no-cache"
    return response
