"""One entrant's totals, by which they are ranked and paired."""

from msgspec import Struct

from events.event import PlayerId


class Standing(Struct, frozen=True, kw_only=True):
    player: PlayerId
    place: int = 1  # Equals share one.
    half_wins: int = 0
    spread: int = 0
    head_to_head: int = 0  # half wins against those level on wins and spread
    opposition: int = 0  # the half wins of every opponent played
    score: int = 0
    won: int = 0
    drawn: int = 0
    lost: int = 0
    byes: int = 0
    walkovers: int = 0
