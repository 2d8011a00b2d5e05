"""A game after one of its events, as anyone could see it then."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from events.entry import Entry, read_event
from games.evolve import evolve
from games.state import Game
from projections.deeds import DeedEvent, as_deed


class Moment(Struct, frozen=True):
    game: Game
    move: int = 0  # how many have been made, as the replay counts them
    deed: DeedEvent | None = None  # the latest of them


def moments(entries: Iterable[Entry]) -> Iterator[Moment]:
    """No seal is opened, so the tiles are face down and only the bonuses that were uncovered are known."""
    game, move, latest = None, 0, None
    for entry in entries:
        event = read_event(Entry(entry.seq, entry.body, None))
        game = evolve(game, event)
        if deed := as_deed(event):
            move, latest = move + 1, deed
        yield Moment(game, move, latest)
