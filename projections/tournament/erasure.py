"""Says what becomes of a tournament when one of its organisers is erased."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from events.event import PlayerId
from events.formats import SIGNED_FORMAT
from games.tournament.organisers import Organised
from games.tournament.state import Tournament
from projections.view import Person

Fate: TypeAlias = Literal["taken_over", "cancelled", "unattended", "unchanged"]


class Bequest(Struct, frozen=True, kw_only=True):
    id: str
    name: str
    fate: Annotated[Fate, Meta(description="`unattended` runs on with nobody in charge")]
    successor: Annotated[Person | None, Meta(description="Who takes over")]
    texts: Annotated[
        Literal["kept", "erased"] | None, Meta(description="Its name or description, if you wrote either")
    ]
    can_hand_over: bool


def fate_of(tournament: Tournament, erased: PlayerId) -> Fate:
    """One that only its organiser could start would wait for ever."""
    if tournament.organiser != erased:
        return "unchanged"
    if tournament.co_organisers:
        return "taken_over"
    if tournament.status == "open" and not (tournament.starts and is_shared(tournament, erased)):
        return "cancelled"
    return "unchanged" if tournament.is_over else "unattended"


def is_shared(tournament: Tournament, author: PlayerId) -> bool:
    """Whether it is other people's too, and so keeps its name and description."""
    others = {*tournament.entrants, *tournament.organisers} - {author}
    return tournament.terms.format >= SIGNED_FORMAT and bool(others)


def own_texts(organised: Organised) -> list[str]:
    """The hashes of its name and its description."""
    return [text for text in (organised.terms.name, organised.description) if text]
