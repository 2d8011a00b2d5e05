"""Promotion and relegation: ranks a season's members in one ladder, and cuts that into divisions."""

from collections.abc import Sequence
from itertools import pairwise, takewhile
from math import ceil
from typing import Literal, TypeAlias

from events.event import PlayerId
from events.league import FinalTable
from games.league.state import Coming, League

Zone: TypeAlias = Literal["promotion", "relegation"]
Step: TypeAlias = Literal["promoted", "relegated", "stayed", "joined", "left"]


def zones(tables: Sequence[FinalTable], promoted: int) -> dict[PlayerId, Zone]:
    found: dict[PlayerId, Zone] = {}
    for higher, lower in pairwise(tables):
        found |= dict.fromkeys(higher.order[len(higher.order) - promoted :], "relegation")
        found |= dict.fromkeys(_going_up(lower, promoted), "promotion")
    return found


def ladder(tables: Sequence[FinalTable], promoted: int) -> list[PlayerId]:
    """The tables from the top down, with each promotion zone moved above the relegation zone before it."""
    rungs: list[PlayerId] = []
    for table in tables:
        cut = len(rungs) - promoted if rungs else 0
        up = _going_up(table, promoted)
        rungs = [*rungs[:cut], *up, *rungs[cut:], *table.order[len(up) :]]
    return rungs


def _going_up(table: FinalTable, promoted: int) -> list[PlayerId]:
    """Those who were sent away rank last, so the zone reaches them only in a small division."""
    return list(takewhile(lambda player: player not in table.sent_away, table.order[:promoted]))


def newcomers(coming: Coming, tables: Sequence[FinalTable]) -> list[PlayerId]:
    """Those who did not play in the season before, in the organiser's order and then as they signed up."""
    played = {player for table in tables for player in table.order}
    ordered = dict.fromkeys((*coming.newcomer_order, *coming.members))
    return [player for player in ordered if player in coming.members and player not in played]


def next_divisions(league: League, coming: Coming, tables: Sequence[FinalTable]) -> list[list[PlayerId]]:
    """Whoever has not signed up leaves a gap, which those below close. Newcomers stand at the foot."""
    staying = [player for player in ladder(tables, league.terms.promoted) if player in coming.members]
    return cut_up([*staying, *newcomers(coming, tables)], league.terms.division_size)


def cut_up(rungs: Sequence[PlayerId], size: int) -> list[list[PlayerId]]:
    """Every division is full but the last. Too few for a last one join the one above."""
    divisions = [list(rungs[start : start + size]) for start in range(0, len(rungs), size)]
    if len(divisions) > 1 and len(divisions[-1]) < fewest_in_division(size):
        rest = divisions.pop()
        divisions[-1] += rest
    return divisions


def fewest_in_division(size: int) -> int:
    return max(ceil(size / 2), 2)


def step_into(league: League, number: int, player: PlayerId) -> Step:
    """How the start of that season moved a player who is in it, or was in the one before."""
    before, after = (
        it.division_of(player) if it else None for it in map(league.season, (number - 1, number))
    )
    if before is None or after is None:
        return "joined" if after else "left"
    return "promoted" if after < before else "relegated" if after > before else "stayed"
