"""Turns what an arbiter means into a ruling, and refuses one that would have another effect.

These guards are not among the rules, since the verifier must go on accepting rulings made without them.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from events.event import PlayerId
from events.game import Outcome, Seat
from events.instant import Instant
from games import disputes
from games.commands import Rule
from games.refusals import AgainstRules, WrongMoment
from games.results import present_order, present_ranks, ruling_for
from games.state import Game
from service.log.texts import LONGEST

Reason = Annotated[str, Meta(description=f"Up to {LONGEST['reason']} characters; public")]
Seen = Annotated[int | None, Meta(description="The `seq` of the game's last event as you saw it")]


class StaleRuling(WrongMoment):
    message = "You saw this game up to event {seen}, and its last event is {seq}. Read it again first."


class NothingChanged(AgainstRules):
    message = "That is the result already. To leave it as it is, rule `upheld`."


class DisputeWithdrawn(WrongMoment):
    message = "This dispute has been withdrawn. To rule on the game, open a case."


class NewRuling(Struct, frozen=True, forbid_unknown_fields=True):
    outcome: Annotated[
        Literal[Outcome, "upheld"],
        Meta(description="`stands` gives the game its own ending, and `upheld` keeps the present result"),
    ]
    reason: Reason
    winners: tuple[Seat, ...] | None = None
    ranks: tuple[int, ...] | None = None
    seen: Seen = None


def command_for(
    dispute: int, arbiter: PlayerId, meant: NewRuling, reason: str, game: Game, at: Instant
) -> Rule:
    outcome = "stands" if meant.outcome == "upheld" else meant.outcome
    command = Rule(dispute, arbiter, outcome, reason, meant.winners, meant.ranks)
    # The rules speak first, so that a repeat of a stored ruling is told that it is one.
    disputes.rule(game, command)
    require_seen(game, meant.seen)
    if meant.outcome == "upheld":
        outcome, ranks = ruling_for(game, present_ranks(game))
        return replace(command, outcome=outcome, ranks=ranks)
    if meant.seen is None or outcome == "stands":
        return command
    if meant.winners and not meant.ranks:
        command = replace(command, ranks=disputes.led_by(meant.winners, present_order(game)))
    if disputes.ruled_ranks(disputes.ending_of(game), command) == present_ranks(game):
        raise NothingChanged
    return command


def require_seen(game: Game, seen: int | None) -> None:
    if seen is not None and seen != game.seq:
        raise StaleRuling(seen=seen, seq=game.seq)
