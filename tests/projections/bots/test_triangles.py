import pytest
from msgspec.structs import replace

from benchmarks.strength import play_match
from events.game import TilesPlaced
from games.search.triangles import TrianglePlays
from games.triwordz.board import FACES, GRID
from projections.bots.knowledge import Knowledge
from projections.bots.levels import LEVELS
from projections.bots.tidiness import Mess, messes
from projections.view import view
from tests.support.bot_moves import choice, laid, played_out, usual
from tests.support.languages import language
from tests.support.positions import position


def last_tiles(board, rack, other):
    """The pool is empty and the tile set has nothing more, so a bot can tell the other rack."""
    game = position("triwordz", rack=rack, other=other, pool=[], board=board)
    ids = [f"{tile.letter}-{way}" for square, tile in game.board.items() for way in (FACES[square], "either")]
    tiles = tuple(replace(kind, count=[*ids, *rack, *other].count(kind.id)) for kind in game.terms.tiles)
    return replace(game, terms=replace(game.terms, tiles=tiles))


def choices(game, words, level):
    dictionary = language(words, "en-triwordz")
    return {laid(choice(game, dictionary, level, seed)) for seed in range(12)}


def test_level_5_shuns_a_word_that_the_next_player_would_lengthen():
    # TO and GO each score 2, but the only tile left is an N, and TON would score 5.
    game = last_tiles("A\n1 T\n3 G", ["O-either"], ["N-either"])
    assert choices(game, "to ton go", 4) == {"B1=O", "B3=O"}
    assert choices(game, "to ton go", 5) == {"B3=O"}


def test_level_5_offers_a_word_that_it_can_lengthen_again():
    # After TO and the reply TON for 5, its S makes TONS for 9.
    game = last_tiles("A\n1 T\n3 G", ["O-either", "S-either"], ["N-either"])
    assert choices(game, "to ton tons go", 5) == {"B1=O"}


def test_level_5_scores_even_if_the_reply_scores_more():
    assert choices(last_tiles("A\n1 T", ["O-either"], ["N-either"]), "to ton", 5) == {"B1=O"}


def test_level_5_does_not_spoil_a_word_to_keep_the_next_player_from_it():
    assert "C1=X" not in choices(last_tiles("A B\n1 T O", ["X-either"], ["N-either"]), "to ton", 5)


def test_each_kind_of_mess():
    board = """
           A  B
        1  T  O
        3  S  .
        5  G  .
        7  A  X
        9  I  .
    """
    game = last_tiles(board, ["H-either", "O-either"], [])
    dictionary = language("to so sho xo iho", "en-triwordz", slurs="xo iho")
    known = Knowledge.of(view(game, "g", "", {}, 0), game.terms.tiles, dictionary)
    plays = TrianglePlays(known.position, dictionary.words)
    found = {
        f"{square}={kind.letter}": mess
        for (square, kind), mess in zip(plays.placings, messes(known, plays), strict=True)
    }
    expected = {
        "B3=O": Mess.WORD,
        "K2=H": Mess.START,
        "B3=H": Mess.START,  # Its O would make SHO.
        "D1=H": Mess.CROWDS_A_WORD,
        "B5=H": Mess.JUMBLE,
        "B9=H": Mess.JUMBLE,  # Its O would make a slur.
        "C1=H": Mess.SPOILS_A_WORD,
        "C7=O": Mess.SPELLS_A_SLUR,
    }
    assert {play: found[play] for play in expected} == expected


@pytest.mark.parametrize("levels", [(1, 2), (3, 4), (5, 5), (5, 5, 5, 5)])
def test_a_third_of_the_turns_score_and_every_word_made_stands_in_a_word_at_the_end(levels):
    dictionary = usual("triwordz")
    game, events = played_out("triwordz", dictionary, levels, 0)
    scored = [event for event in events if isinstance(event, TilesPlaced) and event.score]
    assert len(scored) >= 88 / 3
    runs = [GRID.across.run_through(event.tiles[0].square, game.board) for event in scored]
    words = {"".join(game.board[square].letter for square in run).lower() for run in runs}
    assert [word for word in words if word not in dictionary.words] == []


@pytest.mark.slow
@pytest.mark.parametrize("level", list(LEVELS)[1:])
def test_each_level_beats_the_one_below(level):
    assert play_match("triwordz", level, level - 1, range(60)).wins > 0.5
