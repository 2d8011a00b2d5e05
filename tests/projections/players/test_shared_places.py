"""How format 2 rates ties."""

from itertools import combinations, permutations, product
from statistics import fmean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openskill.models import PlackettLuce

from games.ending import rank
from games.rulesets import RULESETS, ruleset
from projections.players.plackett_luce import Belief, rate
from projections.players.ratings import RatedGame, Skill, fold
from projections.players.shared_places import rate_shared

MOST_SEATS = max(ruleset(name).profile.most_seats for name in RULESETS)
SKILL = st.builds(Skill, st.floats(-20, 70), st.floats(0.5, 9))


def steps(skills, ranks, version=2):
    players = tuple(map(str, range(len(ranks))))
    return list(
        fold([RatedGame(0, "", "", players, tuple(ranks), version)], dict(zip(players, skills, strict=True)))
    )


def rankings(seats):
    """Every ranking, best first: each seat ties with the one before it, or does not."""
    for drops in product((0, 1), repeat=seats - 1):
        yield rank([-sum(drops[:seat]) for seat in range(seats)])


def test_joint_winners_share_the_gains_of_first_and_second():
    # Among five newcomers a rating moves by 30 s²/c = 100.006 times 1 − (1/5 + 1/4 + … down to its place).
    # That is 80.0, 55.0, 21.7, −28.3 and −128.3, and the first two make 67.504 each.
    newcomers, ranks = [Skill()] * 5, (1, 1, 3, 4, 5)
    assert [step.change for step in steps(newcomers, ranks)] == [68, 68, 22, -28, -128]
    assert [step.change for step in steps(newcomers, ranks, version=1)] == [30, 30, 47, -3, -103]


@pytest.mark.parametrize("seats", range(2, MOST_SEATS + 1))
def test_in_every_ranking_a_better_rank_gains_more_than_an_equal_and_a_tie_as_much(seats):
    weak, strong = Skill(12, 7), Skill(41, 1.5)
    for ranks, field in product(rankings(seats), ([Skill()], [strong], [weak, strong], [strong, weak, weak])):
        rated = steps((field * seats)[:seats], ranks)
        for (place, one), (later, other) in combinations(zip(ranks, rated, strict=True), 2):
            if one.before == other.before:
                assert one.after == other.after if place == later else one.after.mu > other.after.mu, ranks


@settings(max_examples=40)
@given(st.lists(st.tuples(SKILL, st.integers(1, 3)), min_size=3, max_size=5))
def test_ties_give_the_mean_of_what_openskill_gives_for_each_order(seats):
    before, ranks = [Belief(skill.mu, skill.sigma) for skill, _ in seats], [place for _, place in seats]
    model, everyone = (
        PlackettLuce(mu=25, sigma=25 / 3, beta=25 / 6, kappa=0.0001, tau=25 / 300),
        range(len(seats)),
    )
    outcomes = [
        model.rate([[model.rating(*belief)] for belief in before], ranks=[order.index(it) for it in everyone])
        for order in permutations(everyone)
        if [ranks[seat] for seat in order] == sorted(ranks)
    ]
    for seat, after in enumerate(rate_shared(before, ranks)):
        assert after.mu == pytest.approx(fmean(it[seat][0].mu for it in outcomes), abs=1e-9)
        assert after.sigma**2 == pytest.approx(fmean(it[seat][0].sigma ** 2 for it in outcomes), abs=1e-9)


@settings(max_examples=40)
@given(st.lists(st.tuples(SKILL, st.integers(1, 4)), min_size=3, max_size=MOST_SEATS), st.randoms())
def test_the_order_of_the_seats_changes_no_bit(seats, chance):
    def rated(seats):
        before = [Belief(skill.mu, skill.sigma) for skill, _ in seats]
        return dict(zip(seats, rate_shared(before, [place for _, place in seats]), strict=True))

    assert rated(seats) == rated(chance.sample(seats, len(seats)))


@settings(max_examples=40)
@given(st.lists(SKILL, min_size=2, max_size=MOST_SEATS), st.data())
def test_two_players_games_without_ties_and_format_1_keep_every_bit(skills, data):
    seats = len(skills)
    untied = data.draw(st.permutations(range(1, seats + 1)))
    tied = data.draw(st.sampled_from(list(rankings(seats))))
    for some, ranks, version in (skills, untied, 2), (skills[:2], (1, 1), 2), (skills, tied, 1):
        released = rate([Belief(skill.mu, skill.sigma) for skill in some], ranks)
        assert [(step.after.mu, step.after.sigma) for step in steps(some, ranks, version)] == released
