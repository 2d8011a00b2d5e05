"""The one list of the versions of the rules for entry, pairing and standings.

A released version never changes. To change a rule, make it a field here, give the released versions
what they do today, and add the next version.
"""

from collections.abc import Callable, Sequence
from typing import TypeAlias, assert_never

from msgspec import Struct

from events.tournament import System
from games.refusals import UnknownRulesVersion
from games.tournament import late_entry, round_robin, swiss
from games.tournament.round_robin import Paired
from games.tournament.standing import Standing
from games.tournament.state import Tournament

# The next round of a tournament, from a way to rank those still in, and the seed of its draw.
Pairer: TypeAlias = Callable[[Tournament, Callable[[], Sequence[Standing]], str], Paired]


class SystemRules(Struct, frozen=True, kw_only=True):
    most_entrants: int
    most_rounds: int
    usual_rounds: Callable[[int], int]  # for a number of entrants
    may_start_together: bool
    fewest_to_go_on: int
    bye_half_wins: int
    pair: Pairer


class TournamentRules(Struct, frozen=True, kw_only=True):
    version: int
    round_robin: SystemRules
    swiss: SystemRules
    ranked_by: Callable[[Standing], tuple[int, ...]]  # The highest comes first.

    def of_system(self, system: System) -> SystemRules:
        match system:
            case "round-robin":
                return self.round_robin
            case "swiss":
                return self.swiss
            case _:
                assert_never(system)


def _pair_round_robin(tournament: Tournament, field: Callable[[], Sequence[Standing]], seed: str) -> Paired:
    draw, number = tournament.draw, len(tournament.rounds) + 1
    if draw and tournament.late and number > draw.rounds:
        return late_entry.extra_round(tournament), None
    order = draw.order if draw else tournament.order
    return round_robin.pair_in_cycles(order, number, balanced=tournament.terms.firsts == "balanced")


def _pair_swiss(tournament: Tournament, field: Callable[[], Sequence[Standing]], seed: str) -> Paired:
    return swiss.pair(field(), tournament.rounds, seed, balanced=tournament.terms.firsts == "balanced")


_FIRST = TournamentRules(
    version=1,
    round_robin=SystemRules(
        most_entrants=50,
        most_rounds=49,
        usual_rounds=round_robin.length,
        may_start_together=True,
        fewest_to_go_on=1,  # The last entrant is owed the walkovers that the others have had.
        bye_half_wins=0,  # Everyone rests once, so the rest is worth nothing.
        pair=_pair_round_robin,
    ),
    swiss=SystemRules(
        most_entrants=swiss.MOST_PLAYERS,
        most_rounds=swiss.MOST_ROUNDS,
        usual_rounds=swiss.length,
        may_start_together=False,
        fewest_to_go_on=2,
        bye_half_wins=2,
        pair=_pair_swiss,
    ),
    ranked_by=lambda row: (row.half_wins, row.spread, row.head_to_head, row.opposition, row.score),
)

VERSIONS = {rules.version: rules for rules in (_FIRST,)}


def tournament_rules(version: int | None = None) -> TournamentRules:
    """The latest by default."""
    if version is None:
        return VERSIONS[max(VERSIONS)]
    if version not in VERSIONS:
        raise UnknownRulesVersion(name="tournaments", version=str(version))
    return VERSIONS[version]


def rules_of(tournament: Tournament) -> TournamentRules:
    return tournament_rules(tournament.terms.rules)


def system_of(tournament: Tournament) -> SystemRules:
    return rules_of(tournament).of_system(tournament.terms.system)
