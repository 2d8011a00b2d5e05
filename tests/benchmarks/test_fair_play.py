import pytest
from click.testing import CliRunner

from benchmarks.fair_play.command import fair_play, measure_bots
from benchmarks.fair_play.samples import Samples
from benchmarks.fair_play.trial import Passed, Threshold, dealt, set_apart
from games.rulesets import RULESETS
from projections.fair_play.figures import best_share
from projections.fair_play.reference import references
from projections.fair_play.tally import Tally


def games(*best):
    return [Tally(turns=10, best=count) for count in best]


def test_a_threshold_comes_from_the_calibration_alone_and_must_be_exceeded():
    threshold = Threshold(best_share, [games(0, 1), games(2, 3)])
    outcome = set_apart(threshold, games(4), [games(0, 3, 9), games(3)])
    assert (outcome.games, outcome.threshold, outcome.power) == (1, 0.3, 1)
    assert outcome.honest == [Passed(1, 3), Passed(0, 1)]


def test_a_cheat_who_passes_in_half_of_their_games_needs_four():
    # One, two and three games give powers of 1/2, 3/4 and 7/8.
    outcome = set_apart(Threshold(best_share, [games(0)]), games(0, 1), [])
    assert (outcome.games, outcome.power) == (4, pytest.approx(15 / 16, abs=0.01))


def test_dealt_players_share_no_game():
    assert dealt(games(1, 2, 4, 8, 9), 2) == [Tally(turns=20, best=5), Tally(turns=20, best=10)]


@pytest.mark.slow
@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_bots_figures_are_those_that_they_give_today(ruleset):
    assert measure_bots(Samples(None), ruleset) in references(), "Run `./run bench fair-play --reference`."


@pytest.mark.slow
def test_the_measurement_runs_and_plays_no_kept_game_again(tmp_path):
    kept = tmp_path / "games.jsonl"
    arguments = ["--games", "90", "--keep", str(kept)]
    first, second = (CliRunner().invoke(fair_play, arguments, catch_exceptions=False) for _ in range(2))
    assert first.output == second.output
    assert first.output.count("all levels") == first.output.count("its level") == 6
    assert len(kept.read_bytes().splitlines()) == 90 + 180 + 6 * 15
