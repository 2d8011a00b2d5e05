"""Who begins each game, in cycles, and when someone enters late."""

import random
from collections import Counter
from itertools import combinations

import pytest

from games.tournament import firsts, late_entry, round_robin, swiss
from games.tournament.commands import Enter, Invite, Withdraw
from games.tournament.refusals import CannotReturn, EntriesClosed
from games.tournament.rounds import has_next_round
from tests.games.tournament.test_pairing import every_matching
from tests.support.tournaments import ORGANISER, OnPaper


def field_of(entrants):
    return [f"p{number:02}" for number in range(entrants)]


def width(counts, players):
    return max(counts[player] for player in players) - min(counts[player] for player in players)


def first_moves(tournament):
    return Counter(game.players[0] for game in tournament.games)


def test_first_moves_differ_by_at_most_one_in_every_round_robin_wherever_it_is_cut_short():
    """But for an even field that stops after an odd number of rounds of its second or fourth cycle."""
    for entrants in range(2, 51):
        order, length, began = field_of(entrants), round_robin.length(entrants), Counter()
        for number in range(1, 4 * length + 1):
            began.update(first for first, _ in round_robin.pair_in_cycles(order, number, balanced=True)[0])
            cycle, played = divmod(number, length)
            is_exception = entrants % 2 == 0 and cycle % 2 and played % 2
            assert width(began, order) <= (2 if is_exception else 1), (entrants, number)


@pytest.mark.parametrize("balanced", [False, True])
@pytest.mark.parametrize("entrants", [2, 3, 4, 7, 24, 25])
def test_in_two_cycles_each_pair_meets_once_from_each_seat(entrants, balanced):
    order, numbers = field_of(entrants), range(1, 2 * round_robin.length(entrants) + 1)
    pairs = [
        it for number in numbers for it in round_robin.pair_in_cycles(order, number, balanced=balanced)[0]
    ]
    assert sorted(pairs) == [(one, other) for one in order for other in order if one != other]


def test_without_the_new_terms_a_round_robin_is_paired_as_in_format_1():
    for order in map(field_of, range(2, 51)):
        for number in range(1, round_robin.length(len(order)) + 1):
            assert round_robin.pair_in_cycles(order, number, balanced=False) == round_robin.pair(
                order, number
            )


@pytest.mark.parametrize(
    ("terms", "rounds"), [({"cycles": 2}, 6), ({"cycles": 2, "rounds": 5}, 5), ({"rounds": 6}, 3)]
)
def test_the_rounds_of_four_players(terms, rounds):
    assert len(OnPaper("round-robin", "abcd", format=2, **terms).start().play_out().state.rounds) == rounds


def swiss_rounds(entrants, seed, rounds=None):
    """Yields the tournament and the standings before each round, and the tournament after it."""
    chance = random.Random(seed)
    terms = {"secret": chance.randbytes(32).hex(), "rounds": rounds, "format": 2, "firsts": "balanced"}
    paper = OnPaper("swiss", field_of(entrants), **terms).start()
    while has_next_round(paper.state):
        before, field = paper.state, paper.standings()
        for game in paper.next_round().games:
            paper.score(game, chance.sample(range(400), 2))
        yield before, field, paper.state


@pytest.mark.parametrize("entrants", range(3, 9))
def test_no_equally_good_swiss_round_shares_out_first_moves_better(entrants):
    """By trying every matching, and every way to seat it."""
    for before, field, after in (it for seed in range(3) for it in swiss_rounds(entrants, seed, 5)):
        plain, ahead = swiss.costs(field, before.rounds, "00" * 32), firsts.surplus(before.rounds)
        surpluses = [ahead[row.player] for row in field]

        def merit(way, plain=plain, surpluses=surpluses):
            squares = sum(
                min((surpluses[a] + step) ** 2 + (surpluses[b] - step) ** 2 for step in (1, -1))
                if b < entrants
                else surpluses[a] ** 2
                for a, b in way
            )
            return sum(plain[pair] // swiss.GAP for pair in way), squares

        places = {row.player: place for place, row in enumerate(field)}
        played = after.rounds[-1]
        chosen = [tuple(sorted(map(places.get, game.players))) for game in played.games]
        chosen += [(places[played.bye], entrants)] if played.bye else []
        squares = sum(surplus**2 for surplus in firsts.surplus(after.rounds).values())
        best = min(map(merit, every_matching(list(range(entrants + entrants % 2)))))
        assert (merit(chosen)[0], squares) == best


def test_in_most_swisses_of_five_rounds_first_moves_differ_by_one():
    ended = [list(swiss_rounds(21, seed))[-1][2] for seed in range(10)]
    widths = sorted(width(first_moves(it), it.order) for it in ended)
    assert (widths[7], widths[-1] <= 2) == (1, True)


def entering_late(paper, *players):
    paper.do(Invite(ORGANISER, players))
    for player in players:
        paper.do(Enter(player))


@pytest.mark.parametrize("cycles", [1, 2])
@pytest.mark.parametrize("late", [("x",), ("x", "y"), ("x", "y", "z")])
@pytest.mark.parametrize("entrants", [2, 3, 6, 7])
def test_late_entrants_to_a_round_robin_meet_everyone_in_the_rounds_foretold(entrants, late, cycles):
    paper = OnPaper("round-robin", field_of(entrants), format=2, firsts="balanced", cycles=cycles).start()
    entering_late(paper, *late)
    foretold = paper.state.draw.rounds + len(late_entry.rounds_to_come(paper.state))
    ended = paper.play_out().state
    met = Counter(frozenset(game.players) for game in ended.games)
    assert met == dict.fromkeys(map(frozenset, combinations(ended.order, 2)), cycles)
    assert len(ended.rounds) == foretold
    for played in ended.rounds:
        assert len({player for game in played.games for player in game.players}) == 2 * len(played.games)
    assert width(first_moves(ended), ended.order) <= 1


def test_a_late_entrant_gets_the_walkover_that_the_others_get():
    paper = OnPaper("round-robin", "abc", format=2).start()
    paper.do(Withdraw("a"))
    with pytest.raises(CannotReturn):
        entering_late(paper, "x", "a")
    entering_late(paper, "x")
    table = paper.play_out().standings()
    assert [(row.player, row.won, row.walkovers) for row in table] == [
        ("b", 2, 1),
        ("c", 1, 1),
        ("x", 0, 1),
        ("a", 0, 0),
    ]


def test_a_late_entrant_to_a_swiss_begins_with_nothing_and_leaves_the_deals_alone():
    paper = OnPaper("swiss", "abcde", format=2).start()
    for game in paper.next_round().games:
        paper.score(game, (20, 10))
    entropy = paper.state.entropy
    entering_late(paper, "x")
    [row] = (row for row in paper.play_out().standings() if row.player == "x")
    assert (row.half_wins, row.lost, paper.state.entropy) == (0, 2, entropy)


@pytest.mark.parametrize(
    ("system", "terms"),
    [("swiss", {"format": 2, "rounds": 1}), ("round-robin", {"format": 2, "rounds": 2}), ("swiss", {})],
)
def test_nobody_enters_late_in_a_last_swiss_round_a_short_round_robin_or_format_1(system, terms):
    paper = OnPaper(system, "abcd", **terms).start()
    paper.next_round()
    for command in Invite(ORGANISER, ("x",)), Enter("x"):
        with pytest.raises(EntriesClosed):
            paper.do(command)
