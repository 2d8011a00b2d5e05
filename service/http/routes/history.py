"""Reading one game: its view, events, turns and record."""

from typing import Annotated

from aiohttp import ETag, web
from msgspec import Meta, Raw, Struct

from projections.record import Record
from projections.turns import Turn
from projections.view import Person, View
from service.http.requests import Seq, has_copy
from service.http.routing import Routes, json_response
from service.play.feature import Gameplay
from service.refusals import require_reached

ROUTES = Routes("Games")


class AtEvent(Struct, frozen=True):
    seq: Annotated[int, Meta(ge=1)] | None = None


class AfterEvent(Struct, frozen=True):
    after: Seq = 0

    def require_within(self, last: int) -> None:
        require_reached("after", self.after, last)


class RecordParts(Struct, frozen=True):
    witnessed: Annotated[bool, Meta(description="Add the checkpoints that witnesses have cosigned")] = False


class Entries(Struct, frozen=True):
    events: list[Raw]


class Turns(Struct, frozen=True):
    turns: list[Turn]


@ROUTES.get("/games/{game}")
async def game_view(play: Gameplay, player: Person | None, game: str, query: AtEvent) -> View:
    """A game as you may see it, now or after event `seq`."""
    snapshot = await play.reader.snapshot(game)
    require_reached("seq", query.seq, snapshot.last_seq)
    return await play.reader.view(snapshot, player, query.seq)


@ROUTES.get("/games/{game}/events")
async def game_events(play: Gameplay, player: Person | None, game: str, query: AfterEvent) -> Entries:
    """A game's entries, with `opened` where it is yours, and everywhere once the game is over.

    They are served even if damaged.
    """
    shown = await play.reader.events(game, player, query.after)
    query.require_within(shown.last_seq)
    return Entries(shown.entries)


@ROUTES.get("/games/{game}/turns")
async def game_turns(play: Gameplay, game: str) -> Turns:
    """What each player did, with the working of each score."""
    snapshot = await play.reader.snapshot(game)
    return Turns(await play.reader.turns(snapshot))


@ROUTES.get("/games/{game}/record", answer=Record)
async def game_record(
    play: Gameplay, request: web.Request, player: Person | None, game: str, query: RecordParts
) -> web.Response:
    """The record file, which `vortejo verify` checks without this server. It is served even if damaged.

    That of a finished game has an ETag, and may be cached and asked for again with `If-None-Match`.
    """
    record, tag = await play.reader.record(game, player, witnessed=query.witnessed)
    if tag and has_copy(request, tag):
        return _cacheable(web.Response(status=304), tag)
    response = json_response(record)
    return _cacheable(response, tag) if tag else response


def _cacheable(response: web.Response, tag: str) -> web.Response:
    """Caches must ask each time, since a dispute, a cosignature, erasure or damage changes a record.

    The tag is weak because the ledger proof changes as the ledger grows, while an older one stays good.
    """
    response.etag = ETag(tag, is_weak=True)
    response.headers["Cache-Control"] = "public, no-cache"
    return response
