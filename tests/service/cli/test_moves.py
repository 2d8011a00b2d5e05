import pytest

from tests.support.commands import run
from tests.support.languages import DATA, needs_positions

EMPTY = "/".join(["15"] * 15)
AT = "/".join(["15"] * 7 + ["7aT6"] + ["15"] * 7)  # a blank A on H8, and T on I8


@pytest.fixture
def moves(tmp_path):
    (tmp_path / "words.txt").write_text("at\ncat\ncats\n")
    return lambda text, *more: run("moves", "--words", tmp_path / "words.txt", *more, stdin=text)


@needs_positions
def test_every_public_position_agrees_on_count_top_score_and_sum():
    text = (DATA / "positions.tsv").read_text()
    expected = [line.split("\t", 2)[2] for line in text.splitlines() if not line.startswith("#")]
    assert len(expected) > 90
    summary = run("moves", "--words", DATA / "enable1.txt", "--summary", stdin=text)
    assert summary.stdout.splitlines() == expected


def test_plays_are_listed_best_first_with_blanks_in_small_letters(moves):
    # G8 and J8 are plain, and I7 is a double letter, which a blank wastes.
    assert moves(f"# comment\n{AT}\tC?\n").stdout.splitlines() == [
        "# line 2, rack C?, plays: 7",
        "8G\tCaT\t4",
        "8G\tCaTs\t4",
        "I6\tCaT\t4",
        "H7\tCat\t3",
        "8G\tcaT\t1",
        "I7\taT\t1",
        "H8\tat\t0",
    ]


def test_an_empty_board_has_plays_both_ways_and_a_rack_may_have_none(moves):
    # AT covers the star in two ways across and two down, each for (1 + 1) × 2.
    assert moves(f"{EMPTY}\tAT\n{EMPTY}\tQ\n", "--summary").stdout == "4\t4\t16\n0\t0\t0\n"


@pytest.mark.parametrize(
    "text",
    [
        f"{AT}\tCS\t9\t9\t9",
        f"{AT} cs",
        f"{AT}\tC S",
        f'Board;Rack\r\n"{AT}";"CS"\r\n;\r\n',
        f"\n{AT},SC,note\n".encode("utf-16"),
        f"| board | rack |\n|---|---|\n| {AT} | CS |",
    ],
)
def test_a_position_may_be_saved_in_other_ways(moves, text):
    assert moves(text, "--summary").stdout == "2\t5\t9\n"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("15/15\tAT", "a board is 15 rows joined by /, and this has 2"),
        (AT.replace("6", "5") + "\tAT", "row 8 has 14 squares, not 15"),
        (AT.replace("6", "9" * 9) + "\tAT", "row 8 has 3006 squares"),
        (AT.replace("T", "?") + "\tAT", "“?” in row 8 is not a letter"),
        (AT.replace("T", "ı") + "\tAT", "“ı” in row 8 is not a letter"),
        (AT, "the rack is missing"),
        (f"{AT}\t\t220", "the rack is missing"),
        (f"{AT}\tA\x1b", "“\\x1b” in the rack is not a letter"),
        (f"{AT}\tABCDEFGH", "a rack has at most 7 tiles, and this has 8"),
        (f"{AT}\tCAt", "write a blank there as ?"),
    ],
)
def test_a_bad_line_is_named_by_number_and_nothing_is_printed(moves, line, cause):
    result = moves(f"{AT}\tC\n\n{line}\n", "--summary")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "line 3, " in result.stderr
    assert cause in result.stderr


def test_input_with_no_position_prints_nothing_and_says_so(moves):
    result = moves("# board\track\n", "--summary")
    assert (result.exit_code, result.stdout) == (0, "")
    assert "no positions" in result.stderr


def test_a_word_list_that_is_missing_or_has_no_word_is_refused_and_a_stray_line_is_reported(tmp_path):
    words = tmp_path / "list.txt"

    def summary():
        return run("moves", "--words", words, "--summary", stdin=f"{AT}\tC")

    assert "Cannot read" in summary().stderr
    words.write_text("ĉu\n")
    assert (summary().exit_code, "line 1" in summary().stderr) == (2, True)
    words.write_text("CAT\nx-ray\n")
    assert (summary().stdout, "line 2, “x-ray”" in summary().stderr) == ("1\t4\t4\n", True)
