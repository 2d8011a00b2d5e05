"""Reading one game: its view, events, turns and record."""

from typing import Annotated

from msgspec import Meta, Raw, Struct

from events.entry import read_entry
from events.store.streams import read_entries
from projections.record import Record
from projections.turns import Turn, turns
from projections.view import Person, View, person
from service.http.requests import BadQuery, Seq
from service.http.routing import Routes
from service.log.records import record
from service.play.answers import entries_for, names_in, seat_of, view_for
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
    now = await site.games.current(game)
    seat = seat_of(now.state, player)
    if query.seq is None or query.seq == now.head.seq:
        return await view_for(site, now, seat)
    if query.seq > now.head.seq:
        raise BadQuery(why=f"`seq` is {query.seq}, but the last event is {now.head.seq}")
    then = site.games.fold(game, (await site.games.entries(game))[: query.seq])
    return await view_for(site, then, seat, all_racks=now.state.is_over)


@ROUTES.get("/games/{game}/events")
async def game_events(site: Site, player: Person | None, game: str, query: AfterEvent) -> Entries:
    """A game's entries, with `opened` where it is yours, and everywhere once the game is over."""
    now = await site.games.current(game)
    query.require_within(now.head.seq)
    entries = (await read_entries(site.pool, game, query.after))[: now.head.seq - query.after]
    return Entries(entries_for(now.state, seat_of(now.state, player), entries))


@ROUTES.get("/games/{game}/turns")
async def game_turns(site: Site, game: str) -> Turns:
    """What each player did, with the working of each score."""
    return Turns(turns(map(read_entry, await site.games.entries(game))))


@ROUTES.get("/games/{game}/record")
async def game_record(site: Site, player: Person | None, game: str) -> Record:
    """The record file, which `vortejo verify` checks without this server."""
    entries = await site.games.entries(game)
    state = site.games.fold(game, entries).state
    shown = entries_for(state, seat_of(state, player), entries)
    known = await names_in(site, state)
    names = {str(joined.player): person(joined.player, known).name for joined in state.players}
    return await record(site.pool, site.signer, game, entries[-1], shown, names)
