"""Says what one player may ask of a tournament now, so that a client needs no rules of its own."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from events.event import PlayerId
from events.formats import SIGNED_FORMAT
from events.instant import MINUTE, Instant
from games.refusals import Refusal
from games.tournament import late_entry
from games.tournament.commands import CallOff, Command, Enter, Postpone
from games.tournament.decide import decide
from projections.tournament.season import Season
from projections.tournament.view import Part, part_in

Deed: TypeAlias = Literal[
    "join",
    "withdraw",
    "invite",
    "schedule",
    "start",
    "remove",
    "extend",
    "cancel",
    "give_time",
    "postpone",
    "disqualify",
    "forfeit",
    "describe",
    "appoint",
    "step_down",
    "replace_organiser",
]


class OwnPart(Struct, frozen=True):
    part: Part | None
    removed: Annotated[bool, Meta(description="Also if that was before the start")]
    may: list[Deed]
    forfeitable: Annotated[list[PlayerId], Meta(description="Leavers with a game that is still to count")]
    for_suspension: Annotated[bool, Meta(description="Whether a suspension removed them, and no organiser")]


def own_part(season: Season, player: PlayerId, now: Instant, *, awaits_promotions: bool) -> OwnPart:
    tournament = season.tournament

    def is_accepted(command: Command) -> bool:
        try:
            return bool(decide(tournament, command, now))
        except Refusal:
            return False

    runs, is_open = player in tournament.organisers, tournament.status == "open"
    can_start = is_open and (tournament.ends is None or now < tournament.ends)
    has_tools = runs and tournament.terms.format >= SIGNED_FORMAT
    awaited = {who for _, game in season.unfinished for who in game.players} if has_tools else set()
    leavers = [who for who in tournament.left if who in awaited]
    may: dict[Deed, bool] = {
        "join": is_accepted(Enter(player)),
        "withdraw": player in tournament.active and not tournament.is_over,
        "invite": runs and (is_open or late_entry.is_possible(tournament)),
        "schedule": runs and can_start,
        "start": runs and can_start,
        "remove": runs and not tournament.is_over,
        "extend": runs and bool(season.running),
        "cancel": is_accepted(CallOff(player)),
        "give_time": has_tools and not tournament.is_over,
        "postpone": is_accepted(Postpone(player, MINUTE)),
        "disqualify": has_tools
        and bool(tournament.draw)
        and (awaits_promotions or season.is_provisional(now)),
        "forfeit": bool(leavers),
        "describe": has_tools,
        "appoint": has_tools and player == tournament.organiser,
        "step_down": player in tournament.co_organisers,
    }
    removed = tournament.left.get(player) == "removed"
    deeds = [deed for deed in may if may[deed]]
    return OwnPart(
        part_in(tournament, player), removed, deeds, leavers, removed and player in tournament.suspended
    )
