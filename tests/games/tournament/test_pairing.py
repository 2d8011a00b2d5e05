import random
from collections import Counter
from functools import cache
from itertools import combinations

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from games.tournament import round_robin, swiss
from games.tournament.commands import Withdraw
from games.tournament.rounds import has_next_round
from tests.support.tournaments import OnPaper


def play_swiss(entrants, rounds, seed):
    """Yields the field, the earlier rounds and the new one, with random results and a few withdrawals."""
    chance = random.Random(seed)
    players = [f"p{number}" for number in range(entrants)]
    paper = OnPaper("swiss", players, rounds=rounds, secret=chance.randbytes(32).hex()).start()
    while has_next_round(paper.state):
        field, earlier = (
            [row for row in paper.standings() if row.player in paper.state.active],
            paper.state.rounds,
        )
        started = paper.next_round()
        yield field, earlier, started, paper.state.draw.seed
        for game in started.games:
            paper.score(game, chance.choices(range(8), k=2), () if chance.random() < 0.05 else None)
        if chance.random() < 0.2:
            paper.do(Withdraw(chance.choice(paper.state.active)))


def can_pair(players, barred):
    """By trying every way, so that it owes nothing to the solver."""

    @cache
    def search(left):
        return not left or any(
            search(tuple(rest for rest in left[1:] if rest != other))
            for other in left[1:]
            if frozenset((left[0], other)) not in barred
        )

    return search(tuple(players))


def every_matching(left):
    if not left:
        yield []
    for other in left[1:]:
        for rest in every_matching([position for position in left[1:] if position != other]):
            yield [(left[0], other), *rest]


def check_swiss(entrants, rounds, seed):
    """Gives the number of rounds in which a repeat or a second bye was forced."""
    forced = 0
    for field, earlier, started, _ in play_swiss(entrants, rounds, seed):
        players = [row.player for row in field] + ["bye"] * (len(field) % 2)
        pairs = [game.players for game in started.games] + [(started.bye, "bye")] * bool(started.bye)
        assert sorted(player for pair in pairs for player in pair) == sorted(players)
        met = {frozenset(game.players) for played in earlier for game in played.games}
        rested = {frozenset((played.bye, "bye")) for played in earlier}
        for barred in (met, met | rested):
            if barred & set(map(frozenset, pairs)):
                assert not can_pair(players, barred)
                forced += 1
    return forced


@settings(derandomize=True, max_examples=12, deadline=None)
@given(st.integers(2, 200), st.integers(0, 2**32))
@example(2, 0)
@example(199, 0)
@example(200, 1)
def test_a_swiss_has_no_repeat_and_no_second_bye_while_either_can_be_avoided(entrants, seed):
    check_swiss(entrants, None if entrants < 50 else 4, seed)


def test_that_holds_in_small_fields_that_run_out_of_opponents():
    assert sum(check_swiss(entrants, 30, seed) for entrants in range(2, 14) for seed in range(8)) > 0


@pytest.mark.parametrize("entrants", [5, 8, 9])
def test_the_solver_finds_the_one_cheapest_matching(entrants):
    for field, earlier, started, seed in play_swiss(entrants, 5, entrants):
        costs, size = swiss.costs(field, earlier, seed), len(field) + len(field) % 2
        ways = sorted((sum(map(costs.get, way)), way) for way in every_matching(list(range(size))))
        assert all(total > ways[0][0] for total, _ in ways[1:])
        cheapest = [(field[a].player, field[b].player) for a, b in ways[0][1] if b < len(field)]
        assert [game.players for game in started.games] == cheapest


def test_winners_meet_winners_and_the_bye_goes_to_the_lowest():
    paper = OnPaper("swiss", "abcdefg").start()
    first = paper.next_round()
    for game, margin in zip(first.games, (10, 30, 20), strict=True):
        paper.score(game, (100 + margin, 100))
    winners = {first.bye, *(game.players[0] for game in first.games)}
    second = paper.next_round()
    assert second.bye == first.games[1].players[1]
    assert [len(winners & set(game.players)) for game in second.games] == [2, 2, 0]


def test_each_cost_outweighs_all_those_below_it():
    tables = swiss.MOST_PLAYERS // 2
    below = tables * 256**swiss.LOT_BYTES
    for unit, most in [
        (swiss.GAP, tables * (2 * swiss.MOST_ROUNDS) ** 2),
        (swiss.HIGH_BYE, swiss.MOST_PLAYERS - 1),
        (swiss.FURTHER_BYE, swiss.MOST_ROUNDS),
        (swiss.REPEAT, 0),
    ]:
        assert unit > below
        below += unit * most


@pytest.mark.parametrize("entrants", [*range(2, 12), 49, 50, 199, 200])
def test_in_a_round_robin_all_meet_once_and_an_odd_field_rests_once_each(entrants):
    order = [f"p{number}" for number in range(entrants)]
    rounds = [round_robin.pair(order, number + 1) for number in range(round_robin.length(entrants))]
    for pairs, bye in rounds:
        assert {bye, *(player for pair in pairs for player in pair)} - {None} == set(order)
    met = Counter(frozenset(pair) for pairs, _ in rounds for pair in pairs)
    assert met == Counter(map(frozenset, combinations(order, 2)))
    assert [bye for _, bye in rounds if bye] == (order if entrants % 2 else [])
