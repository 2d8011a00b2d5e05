import re

import pytest

from events.entry import read_entry
from games.commands import AllowWord, CallTime, OpenDispute, Pass, Rule, Surrender
from games.crossword import rules
from projections.gcg.doubled import doubled
from projections.gcg.export import export
from projections.gcg.rescore import rescore
from projections.gcg.text import parse_gcg, print_gcg
from tests.support.api import stored
from tests.support.records import Match

NAMES = {"p0": "Ĉiĉo", "p1": "Ŝiŝo"}
# The lines that both Quackle and Macondo take. Macondo refuses a whole file for any other.
PORTABLE = re.compile(
    r"#character-encoding UTF-8|#player[12] \w+ .+|#id \S+ \S+|#description .+|#rack[12] \S+|#(note|-) .+"
    r"|>\w+: (\S+ (\w+ \S+ \+\d+|-\S* \+0) \d+|\(\S+\) \+\d+ -?\d+|(\S+) \(\4\) -\d+ -?\d+)"
)


def stall(match):
    match.swap()
    while match.game.status == "playing":
        match.do(Pass(match.game.to_move))


def exported(match, names=NAMES):
    history = [read_entry(stored(entry)) for entry in match.entries]
    transcript = export("example.org", "game1", history, names)
    text = print_gcg(transcript)
    assert print_gcg(doubled(transcript)) == by_tournament_convention(text)
    return text


def by_tournament_convention(text):
    return print_gcg(doubled(parse_gcg(text)))


def assert_in_magpies_order(text):
    """One letter a line: P for a player, H for another heading, E for an event, N a note and R a rack."""
    letters = {"#player1": "P", "#player2": "P", "#note": "N", "#rack1": "R", "#rack2": "R", "#-": "?"}
    shape = "".join(
        "E" if line[0] == ">" else letters.get(line.split()[0], "H") for line in text.splitlines()
    )
    assert re.fullmatch("HPPH+(E[EN]*)?R?", shape)


def assert_doubled_reads_back(text):
    plain, tournament = rescore(parse_gcg(text)), rescore(parse_gcg(by_tournament_convention(text)))
    assert_in_magpies_order(by_tournament_convention(text))
    assert (tournament.is_sound, tournament.remarks, tournament.result) == (True, [], plain.result)
    left = sum(event.points for event in parse_gcg(text).events if event.kind == "gain")
    assert [each.computed for each in tournament.players] == [each.computed + left for each in plain.players]


def assert_reads_back(match, reason, winners):
    text = exported(match)
    assert_doubled_reads_back(text)
    assert [line for line in text.splitlines() if not PORTABLE.fullmatch(line)] == []
    report = rescore(parse_gcg(text))
    assert (report.is_sound, report.remarks, report.result.reason) == (True, [], reason)
    scores = dict(zip(NAMES.values(), match.game.scores, strict=True))
    assert {player.name: player.computed for player in report.players} == scores
    won = {report.players[number - 1].name for number in report.result.winners}
    assert won == {NAMES[f"p{seat}"] for seat in winners}


@pytest.mark.parametrize(
    "terms",
    [
        {"name": "classic"},
        {"name": "classic", "dictionary": "eo"},
        {"name": "vortludo"},
        {"name": "vortludo", "dictionary": "en", "options": {"across": "right-to-left"}},
    ],
    ids=str,
)
@pytest.mark.parametrize("reason", ["out", "passes", "turns", "surrender", "timeout"])
def test_every_kind_of_ending_survives_export_and_reading_back(terms, reason, monkeypatch):
    monkeypatch.setattr(rules, "MOST_TURNS", 4 if reason == "turns" else 1000)
    match = Match(**terms, seed=2)
    match.play(200 if reason == "out" else 4)
    if reason == "passes":
        stall(match)
    elif reason == "surrender":
        match.do(Surrender(match.game.scores.index(max(match.game.scores))))
    elif reason == "timeout":
        match.do(CallTime(), at=match.game.deadline)
    assert_reads_back(match, reason, match.game.ending.winners)


def test_a_game_with_no_move_and_its_rulings_read_back():
    match = Match("classic")
    match.do(Surrender(0))
    assert_reads_back(match, "surrender", [1])
    match.do(OpenDispute(0, "conduct", None, "0" * 64))
    match.do(Rule(1, "first", "changed", "0" * 64, winners=(0, 1)))
    assert_reads_back(match, "surrender", [0, 1])
    match.do(Rule(1, "second", "void", "0" * 64))
    assert_reads_back(match, "surrender", [])


@pytest.mark.parametrize(
    ("names", "written"),
    [
        (("a b", "a_b"), None),
        (("#title x", ">y: - +0 0"), None),
        (("♞", "♘"), None),
        (("Bot (level 3)",) * 2, ["Bot (level 3) #1", "Bot (level 3) #2"]),
        (("(erased)",) * 2, ["(erased) #1", "(erased) #2"]),
    ],
)
def test_any_two_names_are_told_apart_and_the_first_mover_is_player_one(names, written):
    match = Match("classic")
    first = match.game.to_move
    stall(match)
    text = exported(match, dict(zip(NAMES, names, strict=True)))
    read = parse_gcg(text)
    assert all(map(PORTABLE.fullmatch, text.splitlines()))
    assert "#- " not in text
    assert [player.name for player in read.players] == (written or [names[first], names[1 - first]])
    assert read.players[0].nickname != read.players[1].nickname
    assert read.events[0].player == 0
    assert by_tournament_convention(text) == text


HEAD = "#character-encoding UTF-8\n#player1 a Ann\n#player2 b Bo\n"
CAT = ">a: ACT 8G CAT +10 10\n"


@pytest.mark.parametrize(
    ("as_played", "expected"),
    [
        (f"{CAT}>a: (QU) +11 21\n>b: QU (QU) -11 -11\n#note x\n", f"{CAT}>a: (QU) +22 32\n#note x\n"),
        (f"{CAT}>a: (?) +0 10\n>b: ? (?) -0 0\n", f"{CAT}>a: (?) +0 10\n"),
        (f"{CAT}#rack2 QU\n#note x\n", f"{CAT}#note x\n#rack2 QU\n"),
        (f"#note early\n{CAT}#note x\n", f"{CAT}#note early\n#note x\n"),
        ("#description y\n#rack1 QU\n#note x\n", "#description x\n#description y\n#rack1 QU\n"),
        (
            f"#- vortejo tiles A=1x9 C=3x2 T=1x6\n{CAT}",
            f"#tile-distribution vortejo\n{CAT}#note vortejo tiles A=1x9 C=3x2 T=1x6\n",
        ),
    ],
)
def test_the_lines_of_the_tournament_convention(as_played, expected):
    assert by_tournament_convention(HEAD + as_played) == HEAD + expected


@pytest.mark.parametrize("turns", [0, 2])
def test_allowed_words_are_named_in_a_note(turns):
    match = Match("classic", format=2).do(AllowWord("QQQ", "p0")).play(turns).do(AllowWord("QQZ", "p1"))
    text = exported(match.do(Surrender(0)))
    assert text.splitlines()[-2] == "#note vortejo allowed QQQ QQZ"
    assert_doubled_reads_back(text)
