import json

from click.testing import CliRunner

from benchmarks import search, strength
from dictionaries.shipped import shipped
from events.game import TilesPlaced


def test_the_plain_search_is_the_kernel_without_numba_and_gives_the_same_scores(tmp_path):
    assert not any(hasattr(value, "py_func") for value in search.plain_kernel().find.__globals__.values())
    (tmp_path / "words").write_text("at\ncat\ncats\n")
    board = "/".join(["15"] * 7 + ["7AT6"] + ["15"] * 7)
    arguments = ["--words", str(tmp_path / "words"), "--positions", "-", "--json"]
    result = CliRunner().invoke(search.main, arguments, f"{board}\tCS?", catch_exceptions=False)
    assert "search_speed_up" in json.loads(result.stdout)


def test_a_match_is_seeded_and_credits_each_level_in_whichever_seat_it_sat():
    match = strength.play_match("classic", 4, 1, range(2))
    assert match == strength.play_match("classic", 4, 1, range(2))
    assert (match.wins, strength.play_match("classic", 1, 4, range(2)).wins) == (1, 0)


def test_a_turn_that_makes_no_word_does_not_count_as_scoring():
    events = [
        event
        for _, made in strength.bot_game("triwordz", shipped("en-triwordz"), (2, 1), 0)
        for event in made
    ]
    with_words = sum(isinstance(event, TilesPlaced) and bool(event.words) for event in events)
    assert 0 < with_words < 88
    assert strength.play_match("triwordz", 2, 1, range(1)).scoring == (with_words / 88,)


def test_the_ladder_fails_if_too_few_turns_score(monkeypatch):
    monkeypatch.setattr(strength, "PAIRS", ())
    monkeypatch.setattr(strength, "LEVELS", (1,))
    arguments = ["--ruleset", "triwordz", "--games", "1", "--seats", "3", "--json"]
    result = CliRunner().invoke(strength.main, arguments, catch_exceptions=False)
    assert (result.exit_code, [*json.loads(result.stdout)]) == (0, ["scoring_triwordz_1_against_1"])
    # The first tile is alone on the board, so no game scores on every turn.
    monkeypatch.setitem(strength.LEAST_SCORING, "triwordz", 1)
    assert CliRunner().invoke(strength.main, arguments, catch_exceptions=False).exit_code == 1


def test_more_seats_than_a_ruleset_has_are_refused():
    result = CliRunner().invoke(strength.main, ["--ruleset", "classic", "--seats", "3"])
    assert result.exit_code == 2
    assert "3 are too many for classic" in result.stderr
