import pytest

from projections.gcg.rescore import rescore
from projections.gcg.text import parse_gcg

PLAYERS = "#player1 a Ann\n#player2 b Bo\n"
OPENING = ">a: ACEIRST 8G CAT +10\n>b: AEILNOS 8G ...S +6\n"
PASSES = ">a: EIQRSUZ - +0\n>b: AEILNOT - +0\n" * 3  # racks worth 25 and 7
ANN, BO = ">a: EIQRSUZ (EIQRSUZ) -25\n", ">b: AEILNOT (AEILNOT) -7\n"

# Fourteen tiles leave no pool. Ann goes out with (3 + 1 + 1 + 2 + 1 + 1 + 1) × 2 + 50, and Bo holds 16.
FEW_TILES = "#- vortejo tiles A=1x2 C=3x1 E=1x7 R=1x1 S=1x1 T=1x1 Q=10x1\n"
OUT = FEW_TILES + ">a: AACERST 8B CARATES +70\n"


def remarks(lines):
    report = rescore(parse_gcg(PLAYERS + lines))
    assert report.is_sound
    return " | ".join(remark.message for remark in report.remarks)


@pytest.mark.parametrize(
    "lines",
    [
        OPENING + PASSES + ANN + BO,
        OPENING + PASSES.partition("\n")[2],
        OPENING + PASSES + ">a: EIQRSUZ J8 .I +2",
        OPENING + PASSES + "#note vortejo result reason=surrender winners=2",
        OUT + ">a: (EEEEEEQ) +32",
        OUT + ">a: (EEEEEEQ) +16\n>b: (EEEEEEQ) -16",
        OUT + ">a: AACERST -- -70",
    ],
)
def test_a_whole_ending_or_none_gets_no_remark(lines):
    assert remarks(lines) == ""


@pytest.mark.parametrize(
    ("lines", "said", "outcome"),
    [
        (BO, "Ann's rack EIQRSUZ (25) was not deducted.", "This changes the winner: the scores"),
        (ANN, "Bo's rack AEILNOT (7) was not deducted.", "The scores"),
        (ANN + BO + BO, "Bo's rack AEILNOT (7) was deducted 2 times.", "The scores"),
        (
            "",
            "Ann's rack EIQRSUZ (25) was not deducted. Bo's rack AEILNOT (7) was not deducted.",
            "This changes the winner: the scores",
        ),
    ],
)
def test_after_six_passes_each_rack_is_deducted_once(lines, said, outcome):
    assert remarks(OPENING + PASSES + lines) == f"{said} {outcome} should be Ann -15 and Bo -1."


@pytest.mark.parametrize("last_turn", [">a: EIQRSUZ -QZ", ">a: QZ -"])
def test_a_rack_that_was_swapped_or_is_partial_is_not_guessed(last_turn):
    turns = OPENING + ">a: - +0\n>b: - +0\n" * 2 + f"{last_turn}\n>b: - +0\n"
    assert remarks(turns + BO) == (
        "Ann's rack was not deducted, and the record does not give it. "
        "So the totals are not final, and may not show the winner."
    )
    assert remarks(f"{turns}{BO}#rack1 AEIRSUX").startswith("Ann's rack AEIRSUX (14) was not deducted. This")


def test_with_an_empty_pool_one_rack_gives_the_other():
    lines = FEW_TILES + ">a: - +0\n>b: - +0\n" * 3 + ">a: (AACERST) -9"
    assert remarks(lines) == (
        "Bo's rack EEEEEEQ (16) was not deducted. "
        "This changes the winner: the scores should be Ann -9 and Bo -16."
    )


@pytest.mark.parametrize(
    ("lines", "wrong", "reason"),
    [
        ("", "was not counted when Ann went out", None),
        (">a: (EEEEEEQ) +16", "was not deducted", "out"),
        (">b: (EEEEEEQ) -16", "was not added to Ann's score", "out"),
        (
            ">a: (EEEEEEQ) +32\n>b: (EEEEEEQ) -16",
            "was counted 3 times, where either custom counts it twice",
            "out",
        ),
    ],
)
def test_after_going_out_the_rack_counts_twice(lines, wrong, reason):
    assert remarks(OUT + lines) == f"Bo's rack EEEEEEQ (16) {wrong}. The scores should be Ann 86 and Bo -16."
    result = rescore(parse_gcg(PLAYERS + OUT + lines)).result
    assert (result and result.reason) == reason
