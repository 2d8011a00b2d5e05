import pytest
from hypothesis import given
from hypothesis import strategies as st
from openskill.models import PlackettLuce

from projections.players.plackett_luce import Belief, rate
from tests.support.programs import running

NEW = (25, 25 / 3)
SEAT = st.tuples(st.builds(Belief, st.floats(-50, 100), st.floats(0.1, 9)), st.integers(1, 8))


# As openskill 6.2.0 printed them.
@pytest.mark.parametrize(
    ("before", "ranks", "mus", "sigmas"),
    [
        ([NEW, NEW], [1, 2], [27.6353894931, 22.3646105069], [8.0659014135, 8.0659014135]),
        ([(30, 4), (20, 8)], [2, 1], [28.9273401457, 24.2892433307], [3.9796966654, 7.6553678398]),
        ([NEW, NEW], [1, 1], [25, 25], [8.0659014135, 8.0659014135]),
        ([(30, 4), (20, 8)], [1, 1], [29.674525549, 21.3014741932], [3.9796966654, 7.6553678398]),
        (
            [NEW] * 5,
            [1, 1, 3, 4, 5],
            [26.0000599984, 26.0000599984, 26.5556488864, 24.8888822224, 21.5553488944],
            [8.2909701081, 8.2909701081, 8.2311847638, 8.1634029093, 8.1634029093],
        ),
        (
            [(31, 2), (18, 7), (25, 5), (27, 3)],
            [2, 1, 2, 2],
            [30.8515107317, 21.404334044, 24.6802674314, 26.823260075],
            [1.9997746633, 6.9302771337, 4.9410702716, 2.9926386499],
        ),
    ],
    ids=["win", "upset", "even draw", "uneven draw", "joint winners", "three joint losers"],
)
def test_the_numbers_never_change(before, ranks, mus, sigmas):
    after = rate([Belief(*belief) for belief in before], ranks)
    assert [belief.mu for belief in after] == pytest.approx(mus, abs=1e-10)
    assert [belief.sigma for belief in after] == pytest.approx(sigmas, abs=1e-10)


@given(st.lists(SEAT, min_size=2, max_size=8))
def test_every_bit_is_as_the_release_had_it_from_openskill(seats):
    before, ranks = zip(*seats, strict=True)
    model = PlackettLuce(mu=25, sigma=25 / 3, beta=25 / 6, kappa=0.0001, tau=25 / 300)
    released = model.rate([[model.rating(*belief)] for belief in before], ranks=list(ranks))
    assert rate(before, ranks) == [(rating.mu, rating.sigma) for [rating] in released]


async def test_a_draw_is_rated_the_same_whatever_openskill_is_installed(tmp_path):
    (tmp_path / "openskill.py").write_text("raise ImportError('another openskill')")
    program = """if True:
        from projections.players.ratings import RatedGame, Skill, fold
        skills = {"a": Skill(30, 4), "b": Skill(20, 8)}
        print(*[step.change for step in fold([RatedGame(0, "", "", ("a", "b"), (1, 1))], skills)])
    """
    async with running("-c", program, PYTHONPATH=str(tmp_path)) as process:
        assert await process.stdout.read() == b"-10 39\n"
