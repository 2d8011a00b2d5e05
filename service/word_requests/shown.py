"""A game's allowed words and its requests, as one viewer may see them."""

from collections.abc import Sequence
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from events.entry import Entry, read_entry
from events.event import PlayerId
from events.game import Allower, WordAllowed
from events.instant import Instant
from games.allowed_words import is_entitled
from games.arbiters import Arbiters
from games.state import Game
from projections.view import Names, Person, person
from service.word_requests.rows import AskedFor

RequestStatus: TypeAlias = Literal["waiting", "declined", "allowed", "lapsed"]


class AllowedWord(Struct, frozen=True):
    seq: int
    at: Instant
    word: str
    by: Person
    role: Allower


class WordRequest(Struct, frozen=True):
    word: str
    by: Person
    at: Instant
    status: Annotated[RequestStatus, Meta(description="A declined word can still be allowed")]
    declined_by: tuple[Allower, ...]
    may_allow: Annotated[bool, Meta(description="Whether you can")]
    awaits_you: Annotated[bool, Meta(description="You can allow it, and nobody in your role has said no")]


class GameWords(Struct, frozen=True):
    allowed: list[AllowedWord]
    requests: Annotated[list[WordRequest], Meta(description="Only for the game's players and for arbiters")]
    left: Annotated[int, Meta(description="How many more words you can ask for")]
    allowers: Annotated[list[Allower], Meta(description="Who could allow a word that you ask for")]


def role_of(game: Game, player: PlayerId, arbiters: Arbiters) -> Allower | None:
    """In which they would answer a request. A player of the game is never its arbiter."""
    role: Allower = "arbiter" if game.seat_of(player) is None else "opponent"
    return role if is_entitled(game, player, role) and (role == "opponent" or player in arbiters) else None


def allowers_for(game: Game, asker: PlayerId, arbiters: Arbiters) -> list[Allower]:
    others = {*arbiters, *(joined.player for joined in game.players)} - {asker}
    return sorted(filter(None, {role_of(game, other, arbiters) for other in others}), reverse=True)


def allowed_in(entries: Sequence[Entry], names: Names) -> list[AllowedWord]:
    return [
        AllowedWord(recorded.seq, recorded.at, event.word, person(event.by, names), event.role)
        for recorded in map(read_entry, entries)
        if isinstance(event := recorded.event, WordAllowed)
    ]


def shown(request: AskedFor, game: Game, viewer: PlayerId, role: Allower | None, names: Names) -> WordRequest:
    status: RequestStatus = "declined" if request.declined_by else "waiting"
    if request.word in game.allowed_words:
        status = "allowed"
    elif game.is_over and status == "waiting":
        status = "lapsed"
    may = status != "allowed" and not game.is_over and role is not None and request.player != viewer
    awaits = may and role not in request.declined_by
    return WordRequest(
        request.word, person(request.player, names), request.at, status, request.declined_by, may, awaits
    )
