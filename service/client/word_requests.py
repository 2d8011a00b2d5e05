"""What a client reads of a game's requests for words."""

from msgspec import Struct

from projections.view import Person


class Request(Struct, frozen=True):
    word: str
    by: Person
    status: str
    declined_by: tuple[str, ...]
    may_allow: bool
    awaits_you: bool


class Requests(Struct, frozen=True):
    requests: list[Request]
    allowers: list[str]
