import pytest
from msgspec.structs import replace

from dictionaries.graph import WordGraph
from dictionaries.shipped import shipped
from events.game import TilesPlaced, WordAllowed
from games.actions import PassAction, SwapAction
from games.search.plays import find_plays
from games.search.position import Position
from games.triwordz.board import GRID
from projections.bots.levels import LEVELS
from projections.bots.manners import best_first
from tests.support.bot_moves import choice, laid, played_out
from tests.support.languages import language, with_unseen
from tests.support.positions import position

every_level = pytest.mark.parametrize("level", LEVELS)


def attesting(attested, *terms, **notes):
    dictionary = language(*terms, **notes)
    dictionary.notes.attested = WordGraph.build(attested.split())
    return dictionary


def allowing(game, word):
    return replace(game, allowances=(WordAllowed(word, "p1", "opponent"),))


@every_level
def test_a_slur_is_played_neither_as_the_main_word_nor_across_it(level):
    board = """
           H  I
        8  Z  A
    """
    # ZAT is a slur, and AT in row 9 would make the slur ZA downwards. That leaves AT down from I8.
    game = with_unseen(position("classic", rack="ATT", pool="", board=board))
    dictionary = language("za zat at", slurs="za zat")
    for seed in range(5):
        assert laid(choice(game, dictionary, level, seed)) == "I9=T"
    assert isinstance(choice(game, language("za zat at", slurs="za zat at"), level), PassAction)


@every_level
def test_a_slur_is_not_scored_inside_a_longer_run_of_triangles(level):
    game = position("triwordz", rack=["N-either"], other=["X-either"], pool=[], board="A B\n1 T O")
    clean, rude = language("to ton on", "en-triwordz"), language("to ton on", "en-triwordz", slurs="on")
    assert "C1=N" in {laid(choice(game, clean, level, seed)) for seed in range(8)}
    assert "C1=N" not in {laid(choice(game, rude, level, seed)) for seed in range(8)}


@every_level
@pytest.mark.parametrize(
    ("pool", "idle"), [("", PassAction), ("E" * 20, SwapAction)], ids=["endgame", "pool"]
)
def test_an_unattested_word_is_played_neither_as_the_main_word_nor_across_it(level, pool, idle):
    # ZAT is unattested, and AT in row 9 would make the unattested ZA downwards. That leaves AT down from I8.
    game = with_unseen(position("classic", rack="ATT", pool=pool, board="H I\n8 Z A"))
    game = replace(game, turns_without_placing=3)  # Level 5 then swaps only if it has no play.
    dictionary = attesting("at", "za zat at")
    assert {laid(choice(game, dictionary, level, seed)) for seed in range(5)} == {"I9=T"}
    assert isinstance(choice(game, attesting("ox", "za zat at ox"), level), idle)


@every_level
def test_a_word_allowed_in_the_game_is_played_though_it_is_not_listed_as_attested(level):
    game = with_unseen(position("classic", rack="T", pool="", board="H I\n8 Z A"))
    dictionary = attesting("za", "za")
    assert isinstance(choice(game, dictionary, level), PassAction)
    assert laid(choice(allowing(game, "ZAT"), dictionary.allowing(["ZAT"]), level)) == "J8=T"


def test_an_allowed_word_that_cannot_be_played_leaves_level_5_its_choice():
    game, dictionary = position("classic", rack="?VWCFGI", board="H I\n8 A T"), shipped("en")
    assert choice(allowing(game, "ZZQ"), dictionary.allowing(["ZZQ"]), 5) == choice(game, dictionary, 5)


def test_the_analysis_is_still_offered_unattested_words():
    game, dictionary = position("classic", rack="T", board="H I\n8 Z A"), attesting("at", "za zat at")
    plays = find_plays(Position.of(game, 0), dictionary.words)
    ranked = best_first(plays, plays.scores({}), dictionary)
    assert [plays.words(play) for play in ranked] == [["zat"], ["at"]]


@every_level
def test_an_unattested_word_is_not_scored_inside_a_longer_run_of_triangles(level):
    game = position("triwordz", rack=["N-either"], other=["X-either"], pool=[], board="A B\n1 T O")
    dictionary = attesting("to ton", "to ton on", "en-triwordz")
    assert "C1=N" not in {laid(choice(game, dictionary, level, seed)) for seed in range(8)}


@every_level
def test_a_bot_that_must_lay_a_tile_takes_an_attested_word_then_an_unattested_one_then_a_slur(level):
    # Only R1 and R2 are empty. An O there ends the first row's run or the second's, and both are words.
    game = position("triwordz", rack=["O-either"], other=[], pool=[], board="A\n1 X")
    board = {square: replace(game.board["A1"], square=square) for square in GRID.squares}
    board["A2"] = replace(board["A2"], letter="Z")
    game = replace(game, board={square: tile for square, tile in board.items() if square not in ("R1", "R2")})
    first, second = "x" * 17 + "o", "z" + "x" * 16 + "o"

    def chosen(attested, **notes):
        return laid(choice(game, attesting(attested, f"{first} {second} ox", "en-triwordz", **notes), level))

    assert chosen(second, common="ox") == "R2=O"
    assert chosen(first, common="ox") == "R1=O"
    assert chosen(first, slurs=first) == "R2=O"
    assert chosen(second, slurs=second) == "R1=O"
    assert chosen("ox", slurs=f"{first} {second}") in ("R1=O", "R2=O")


@pytest.mark.parametrize("levels", [(1, 2), (3, 4), (5, 5)])
def test_whole_games_of_vortludo_have_only_attested_words(levels):
    esperanto = shipped("eo")
    _, events = played_out("vortludo", esperanto, levels, 0)
    words = [word.word.lower() for event in events if isinstance(event, TilesPlaced) for word in event.words]
    assert len(words) > 20
    assert [word for word in words if esperanto.is_offensive(word) or not esperanto.is_attested(word)] == []
