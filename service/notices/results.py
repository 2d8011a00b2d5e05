"""Says who wins now, for a notice that may be older than a ruling."""

from typing import Annotated

from msgspec import Meta, Struct

from projections.listing import Listing
from projections.notices import ABOUT_RESULTS, Notice
from projections.view import Names, Person, marked_name, person


class NoticeResult(Struct, frozen=True):
    winners: Annotated[list[Person], Meta(description="Empty if the game is void")]
    ruled_since: Annotated[bool, Meta(description="Whether a ruling has replaced what the notice announced")]


def present_result(notice: Notice, game: Listing | None, names: Names) -> NoticeResult | None:
    """None also if the list of games has yet to reach the notice's cause, as while it is rebuilt."""
    if notice.kind not in ABOUT_RESULTS or game is None or game.ending is None or game.seq < notice.seq:
        return None
    winners = [person(game.players[seat], names) for seat in (game.ruling or game.ending).winners]
    # An arbiter rules once in a dispute, so these two tell one ruling from another.
    is_later = game.ruling is not None and (game.ruling.dispute, game.ruling.arbiter) != (
        notice.dispute,
        notice.by,
    )
    return NoticeResult(winners, ruled_since=notice.outcome is not None and is_later)


def in_words(result: NoticeResult) -> str:
    match [marked_name(winner) for winner in result.winners]:
        case []:
            who = "the game is void"
        case [name]:
            who = f"{name} wins"
        case names:
            who = f"{', '.join(names[:-1])} and {names[-1]} share first place"
    return f"Result after a later ruling: {who}." if result.ruled_since else f"Present result: {who}."
