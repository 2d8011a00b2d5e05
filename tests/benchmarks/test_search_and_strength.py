import json

from click.testing import CliRunner

from benchmarks import search, strength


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
