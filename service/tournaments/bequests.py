"""Lists what a player's erasure would do to their tournaments, or to their leagues."""

from collections.abc import Callable, Collection, Sequence

from events.event import PlayerId
from events.formats import SIGNED_FORMAT
from events.store.database import Database
from projections.texts import texts_to_show
from projections.tournament.erasure import Bequest, Fate
from projections.view import person
from service.people.directory import Directory
from service.tournaments.appointments import State


async def bequests(
    db: Database,
    directory: Directory,
    player: PlayerId,
    found: Sequence[tuple[str, State, Collection[str]]],
    fate_of: Callable[[State, PlayerId], Fate],
    is_shared: Callable[[State, PlayerId], bool],
) -> list[Bequest]:
    """`found` has each one's stream, its state, and those of its texts that the player wrote."""
    titles = await texts_to_show(db, [state.terms.name for _, state, _ in found])
    names = await directory.names({who for _, state, _ in found for who in state.co_organisers[:1]})
    return [
        Bequest(
            id=stream,
            name=titles[state.terms.name],
            fate=(fate := fate_of(state, player)),
            successor=person(state.co_organisers[0], names) if fate == "taken_over" else None,
            texts=("kept" if is_shared(state, player) else "erased") if written else None,
            can_hand_over=fate != "unchanged" and state.terms.format >= SIGNED_FORMAT,
        )
        for stream, state, written in found
    ]
