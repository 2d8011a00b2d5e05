"""Shows a game to whoever asked, with their own secrets and no others."""

from collections.abc import Sequence

from msgspec import Raw

from events.entry import Entry, entry_json
from events.event import Event
from events.game import Seat
from games.state import Game
from projections.view import Names, Person, View, may_open, view
from service.log.journal import Folded
from service.people.directory import Directory


def seat_of(game: Game, player: Person | None) -> Seat | None:
    return game.seat_of(player.id) if player else None


async def names_in(directory: Directory, game: Game) -> Names:
    return await directory.names([joined.player for joined in game.players])


async def view_for(directory: Directory, folded: Folded[Game], seat: Seat | None) -> View:
    names = await names_in(directory, folded.state)
    return view(folded.state, folded.head.stream, folded.created, names, seat, head=folded.head.hash)


def entries_for(
    game: Game, seat: Seat | None, entries: Sequence[Entry], events: Sequence[Event]
) -> list[Raw]:
    """For entries that are known to be undamaged."""
    return [
        Raw(entry_json(entry, opened=may_open(game, event, seat)))
        for entry, event in zip(entries, events, strict=True)
    ]
