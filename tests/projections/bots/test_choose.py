from random import Random

import pytest
from msgspec.structs import replace

from benchmarks.strength import bot_game
from events.game import TilesPlaced, TilesSwapped, TurnPassed
from games.actions import SwapAction
from games.crossword.vortludo import CLUSTERS
from games.rulesets import RULESETS
from projections.bots.choose import choose
from projections.bots.levels import LEVELS
from projections.view import view
from tests.support.bot_moves import choice, laid, played_out, usual
from tests.support.languages import language, with_unseen
from tests.support.positions import position, started

MANY_LETTERS = "abcdefghijklmnopqrstuvwxyzабвгдежзиклмнопрстуфхцчшщъыьэюяαβγδεζ"


def with_other_secrets(game, chance):
    """Another secret, other tiles on the other racks, and the hidden bonuses on other squares."""
    others = [seat for seat in range(game.terms.seats) if seat != game.to_move]
    unseen = [*game.pool, *(tile for seat in others for tile in game.racks[seat])]
    chance.shuffle(unseen)
    racks = [tuple(unseen.pop() for _ in r) if seat in others else r for seat, r in enumerate(game.racks)]
    layout = dict(game.visible)
    for cluster in CLUSTERS if game.layout != game.visible else ():
        free = [square for square in cluster if square not in game.board and square not in game.visible]
        bonuses = [game.layout.get(square) for square in free]
        chance.shuffle(bonuses)
        layout |= {square: bonus for square, bonus in zip(free, bonuses, strict=True) if bonus}
    terms = replace(game.terms, opened=replace(game.terms.opened, secret=chance.randbytes(32).hex()))
    return replace(game, terms=terms, racks=tuple(racks), pool=tuple(sorted(unseen)), layout=layout)


@pytest.mark.parametrize("name", RULESETS)
def test_a_choice_does_not_change_when_only_what_is_hidden_changes(name):
    chance, dictionary, changed = Random(1), usual(name), set()
    games = [game for game, _ in bot_game(name, dictionary, (4, 4), 3)][:-1]
    for game in games[:: len(games) // 6]:
        other = with_other_secrets(game, chance)
        changed |= {part for part in ("racks", "layout") if getattr(other, part) != getattr(game, part)}
        for level in LEVELS:
            assert choice(other, dictionary, level, 7) == choice(game, dictionary, level, 7)
    assert changed == ({"racks", "layout"} if name == "vortludo" else {"racks"})


def test_the_seed_varies_a_gentle_bots_play():
    game = started("classic")
    assert len({choice(game, usual("classic"), 1, seed) for seed in range(8)}) > 4


def test_a_view_that_is_not_the_movers_is_refused():
    game = started("classic")
    with pytest.raises(ValueError, match="the seat that is to move"):
        choose(view(game, "g", "", {}, None), game.terms.tiles, usual("classic"), 1, 0)


@pytest.mark.parametrize("name", RULESETS)
def test_level_1_plays_short_common_words_and_loses_to_level_5(name):
    game, events = played_out(name, usual(name), (1, 5), 0)
    plays = [e.words for e in events if isinstance(e, TilesPlaced) and e.seat == 0 and e.words]
    assert len(plays) > 3
    assert all(usual(name).is_common(word.word.lower()) for words in plays for word in words)
    assert max(len(words[0].word) for words in plays) <= 4
    assert game.ending.winners == (1,)


def test_a_bot_with_no_play_swaps_and_in_the_end_passes():
    game, events = played_out("vortludo", language("abcdefghijkl"), (1, 5), 0)
    moves = [type(event) for event in events if isinstance(event, TilesSwapped | TurnPassed | TilesPlaced)]
    assert moves == [TilesSwapped] * 6 + [TurnPassed] * 3
    assert game.ending.reason == "passes"


@pytest.mark.parametrize(
    ("name", "words", "tiles", "levels", "options"),
    [
        ("classic", "aa aaa", "A 14 0", (5, 5), {}),
        ("classic", "ab ba abba", "A 1 1,B 0 1,? 30 0", (5, 2), {}),
        ("vortludo", "мы ты мыт", "М 9 100,Ы 9 1,Т 9 2,Ж 1 5", (5, 3), {"across": "right-to-left"}),
        ("vortludo", "ababa babab", "A 20 1,B 20 2", (1, 5), {"bonuses": "shown"}),
        (
            "vortludo",
            " ".join(a + b for a in MANY_LETTERS for b in MANY_LETTERS),
            ",".join(f"{letter} 1 1" for letter in MANY_LETTERS) + ",? 1 0",
            (5, 4),
            {},
        ),
        ("triwordz", "ab ba aba", "A 8 1 up,B 9 1 either", (5, 1, 2, 3, 4, 5, 5, 5), {}),
    ],
    ids=["one letter", "blanks", "Cyrillic", "long words", "63 letters", "eight seats"],
)
def test_bots_finish_a_game_in_an_operators_language(name, words, tiles, levels, options):
    game, events = played_out(name, language(words, tiles), levels, 0, options)
    assert game.is_over
    assert game.turn < 100
    assert any(isinstance(event, TilesPlaced) and event.words for event in events)


def test_level_5_swaps_a_hopeless_rack_that_level_4_plays_from():
    game = position("classic", rack="UUUVVWI", board="H I\n8 A T")
    assert isinstance(choice(game, usual("classic"), 5), SwapAction)
    assert choice(game, usual("classic"), 4).tiles


def test_level_5_keeps_its_blank_rather_than_gain_a_few_points():
    game = position("classic", rack="?VWCFGI", board="H I\n8 A T")
    action = choice(game, usual("classic"), 5)
    assert not any(tile.blank for tile in action.tiles)


def test_in_the_endgame_level_5_blocks_the_only_place_for_the_opponents_q():
    board = """
           A  H
        2  I  .
        8  .  O
    """
    # OX scores 9 and TI only 2, but after OX the opponent goes out with QI down from A1.
    game = with_unseen(position("classic", rack="TXV", other="Q", pool="", board=board))
    dictionary = language("qi ti ox")
    assert laid(choice(game, dictionary, 4)) in ("I8=X", "H9=X")
    assert laid(choice(game, dictionary, 5)) == "A1=T"
