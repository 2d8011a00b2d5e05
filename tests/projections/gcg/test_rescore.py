from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from dictionaries.text import decode_text
from projections.gcg.report import Difference, describe
from projections.gcg.rescore import rescore
from projections.gcg.terms import Result
from projections.gcg.text import parse_gcg, print_gcg
from projections.gcg.transcript import BadGcg

REAL = Path(__file__).parents[4] / "shared" / "data" / "gcg"
PLAYERS = "#player1 Ann Ann Lee\n#player2 Bo Bo\n"
CAT = ">Ann: ACT 8G CAT +10 10\n"  # (3 + 1 + 1) × 2


def scored(text):
    return rescore(parse_gcg(text))


def totals(report):
    return [player.computed for player in report.players]


@pytest.mark.skipif(not REAL.is_dir(), reason="the public game records are not beside the checkout")
def test_real_records_score_as_their_source_says_and_print_back():
    files = sorted(REAL.glob("*.gcg"))
    assert len(files) >= 43
    for file in files:
        read = parse_gcg(decode_text(file.read_bytes()))
        again = parse_gcg(print_gcg(read))
        assert again.players == read.players
        assert [replace(each, line=0) for each in again.events] == [replace(e, line=0) for e in read.events]
        if file.stem == "macondo__polish_endgame":
            with pytest.raises(BadGcg, match="line 6: the tile set has no Ć, so this game used another"):
                rescore(read)
            continue
        report = rescore(read)
        wrong = [Difference(19, 115, 113)] if file.stem == "liwords__r20_peter" else []
        assert (report.differences, report.faults) == (wrong, []), file.name
        assert [remark for remark in report.remarks if "'s rack" in remark.message] == [], file.name
        assert totals(report) == [player.recorded for player in report.players], file.name


@pytest.mark.parametrize(
    "line",
    [
        ">Bo: S 8G ...S +6 6",
        ">Bo: S 8g CATS +6 6  a comment, +5 11",
        ">Bo:\t8G\t(CAT)S\t+6\t6",
        "  >Bo:S 8G …S 6",
        ">bo: _ J8 S +6 6",
        ">Bo: UNKNOWN 8G (C)(A)tS +6 6",
        "\x1b[32m>Bo: S 8G ...S +6 6\x1b[0m",
        "#note Two\nlines\n> and: a quotation\n>Bo: S 8G ...S +6 6",
    ],
)
def test_the_spellings_of_one_play(line):
    report = scored(PLAYERS + CAT + line)
    assert (report.plays, totals(report), report.is_sound, report.remarks) == (2, [10, 6], True, [])


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (">Bo: - +0 0\n>Ann: AB -AB +0 10\n>Bo: -3 +0 0\n>Ann: ABC -0 +0 10", [10, 0]),
        (">Ann: ACT -- -10 0\n>Bo: 8H Qi +20 20", [0, 20]),
        (">Ann: ACT -- +0 0", [0, 0]),
        (">Bo: UUVW -UUV\n>Ann: AB -\n>Bo: -3\n>Ann: -\n>Bo: ABC -0\n>Ann: AB –ab", [10, 0]),
        (">Bo: UUVW -UUV 0\n>Ann: AB - 10\n>Bo: - +0\n>Ann: AB -2 10", [10, 0]),
        (">Ann: ACT --\n>Bo: 8H Qi +20", [0, 20]),
        (">Ann: (challenge) +5 15\n>Bo: X (time) +-10 -10", [15, -10]),
        (">Ann: (Q?) +20 30", [30, 0]),
        (">Ann: (Q) +10 20\n>Bo: Q (Q) −10 −10", [20, -10]),
        (">Ann: (Z) +-10 0", [0, 0]),
    ],
)
def test_lines_that_lay_no_tile(lines, expected):
    report = scored(PLAYERS + CAT + lines)
    assert (totals(report), report.is_sound) == (expected, True)


def test_a_difference_is_shown_with_its_working():
    report = scored(PLAYERS + CAT + ">Bo: AEINRS? 9I ARSENIc +58 58\n>Bo: (E) +2 60")
    assert list(describe(report)) == [
        "Line 4: 9I ARSENIc: 58 recorded, 61 computed",
        "    ARSENIC: 1×2 + 1 + 1 + 1 + 1×2 + 1 + 0 = 8",
        "    TA: 1 + 1×2 = 3",
        "    All 7 tiles: 50",
        "Plays: 2. Differences: 1. Other faults: 0.",
        "Ann Lee: 10",
        "Bo: 60 recorded, 63 computed",
        "The game ended when a player went out. Won by Bo.",
    ]


@pytest.mark.parametrize(
    ("lines", "fault"),
    [
        (">Bo: 8G ...S +6 7\n>Ann: - +0 10\n>Bo: - +0 7", "The total is 7, but 0 +6 is 6."),
        (">Ann: -- -9 1", "The withdrawal is -9, but the play scored 10."),
        (">Bo: -AB +3 3", "A swap scores 0, not 3."),
        (">Bo: -AB 3", "The total is 3, but 0 +0 is 0."),
        (">Ann: (QA) +12 22", "The tiles “QA” give +11 or +22, not +12."),
        (">Bo: 1A AT +6 6", "“AT” cannot be scored. At least one tile must touch a tile on the board."),
        ("#note vortejo result reason=turns winners=2", "The stated winners are not those with the highest"),
    ],
)
def test_another_fault_is_reported_once_and_apart(lines, fault):
    report = scored(PLAYERS + CAT + lines)
    [found] = report.faults
    assert found.message.startswith(fault)
    assert (report.differences, report.is_sound) == ([], False)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (">Bo: 8G CUTS +6 6", "H8 holds A"),
        (">Bo: 8F ..S +6 6", "plays through F8, which is empty"),
        (">Bo: 8G CAT +5 5", "lays no tile"),
        (">Bo: 8M DOGS +6 6", "runs off the board"),
        (">Bo: 16A DOG +6 6", "does not begin on the board"),
        (">Bo: 8G ...? +5 5", "which is no letter"),
        (">Bo: 9I dogs +6 6", "Only a blank is written in lower case"),
        (">Bo: 8G ...S", "has no score, so it is not of the form"),
        (">Bo: (QU)", "has no score"),
        (">Bo: ABC -10", "” is not of the form"),
        ("Bo: S 8G ...S +6 6", "begins with “>”"),
        (">Bo: -- -10 -10", "has not just made one"),
        ("#player1 Cy Cy", "a second game begins"),
        ("#lexicon FRA20", "not played with English tiles"),
        ("#tile-distribution german", "not the English one"),
        ("#board-layout SuperCrosswordGame", "larger board"),
        ("#- vortejo ruleset triwordz 1", "not a crossword game"),
        ("#- vortejo ruleset vortludo 9", "does not know version 9"),
        ("#- vortejo ruleset vortludo 1", "tiles and bonuses are missing"),
        ("#- vortejo tiles A=x", "is not a tile"),
        ("#note vortejo result reason=rain winners=1", "the result cannot be read"),
    ],
)
def test_what_cannot_be_scored_is_named_with_its_line(line, cause):
    with pytest.raises(BadGcg, match=f"line 4: .*{cause}"):
        scored(PLAYERS + CAT + line)


def test_players_are_told_apart_without_pragmas_or_with_one_nickname():
    events = ">{0}: 8G CAT +10 10\n>{1}: 8G ...S +6 6\n>{1}: (E) +1 7\n>{0}: E (E) -1 9\n"
    for text in [events.format("a", "b"), "#player1 x One\n#player2 x Two\n" + events.format("x", "x")]:
        report = scored(text)
        assert (totals(report), report.result, report.is_sound) == ([9, 7], Result("out", (1,)), True)
    with pytest.raises(BadGcg, match="line 5: “Cy” would be a third player"):
        scored(PLAYERS + CAT + ">Bo: - +0 0\n>Cy: - +0 0")


@settings(max_examples=300)
@given(st.integers(0, 150), st.integers(0, 3), st.text("#>:-+().? \n08HAaßĈ\x1b", max_size=3))
def test_a_damaged_record_gets_a_report_or_a_message(start, length, typed):
    text = (
        PLAYERS
        + CAT
        + ">Bo: S 8G ...S +6 6\n>Bo: S -- -6 0\n>Ann: (S) +1 11\n#note vortejo result reason=out winners=1"
    )
    with suppress(BadGcg):
        report = scored(text[:start] + typed + text[start + length :])
        assert report.plays <= 2
        assert any(line.startswith("Plays: ") for line in describe(report))
