"""The search and the rules are written apart, and must agree."""

from itertools import islice, permutations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from benchmarks.strength import NOW, bot_game
from dictionaries.graph import WordGraph
from dictionaries.shipped import shipped
from events.game import LaidTile
from games.commands import Place
from games.crossword.classic import CLASSIC
from games.decide import decide
from games.grid import Board, Grid
from games.refusals import Refusal
from games.rulesets import rules_of, ruleset
from games.search.arrays import FACTORS
from games.search.plays import find_plays
from games.search.position import Position
from tests.support.positions import position

LETTERS = "ABZ"
SETTINGS = [
    ("classic", {}),
    ("vortludo", {}),
    ("vortludo", {"across": "right-to-left", "bonuses": "shown"}),
    ("triwordz", {}),
]
word_lists = st.sets(st.text("abz", min_size=1, max_size=4), min_size=12, max_size=40).map(WordGraph.build)


def seeded(examples):
    return settings(max_examples=examples, derandomize=True, deadline=None, database=None)


def found(where, bonuses, words):
    plays = find_plays(where, words)
    scores = dict(zip(map(plays.tiles, range(len(plays))), plays.scores(bonuses).tolist(), strict=True))
    assert len(scores) == len(plays), "a play was found twice"
    return scores


def brute_force(where, judge):
    """Every order of any of the rack's tiles, from every empty square, both ways, as the rules judge it."""
    letters = [where.kinds[tile].letter for tile in where.rack]
    faces = [LETTERS.lower() if letter == "?" else letter for letter in letters]
    orders = (order for size in range(len(faces)) for order in permutations(faces, size + 1))
    spellings = {spelling for order in orders for spelling in product(*order)}
    grid, scores = where.rules.grid, {}
    for line, start in product((grid.across, grid.down), set(grid.squares) - set(where.board)):
        empty = [square for square in line.walk(start) if square not in where.board]
        for spelling in spellings:
            tiles = tuple(LaidTile(s, a.upper(), a.islower()) for s, a in zip(empty, spelling, strict=False))
            try:
                scores[tiles] = judge(tiles).score
            except Refusal:
                continue
    return scores


def scattered(data, game, grid, squares, rack):
    """Any tiles on some of these squares, whether or not they spell words, and any bonuses."""
    tile = st.tuples(st.sampled_from(LETTERS), st.booleans())
    laid = data.draw(st.dictionaries(st.sampled_from(squares), tile, max_size=8))
    layout = data.draw(st.dictionaries(st.sampled_from(squares), st.sampled_from(list(FACTORS)), min_size=6))
    board = {square: LaidTile(square, *laid[square]) for square in grid.squares if square in laid}
    return replace(game, board=board, layout=layout, racks=(tuple(data.draw(rack)), game.racks[1]))


@pytest.mark.parametrize(("name", "options"), SETTINGS)
@seeded(3)
@given(seed=st.integers(0, 10**6))
def test_every_play_found_in_real_games_is_accepted_with_the_same_score_and_words(name, options, seed):
    dictionary, tried = shipped(ruleset(name).profile.dictionary), 0
    for game, _ in islice(bot_game(name, dictionary, (4, 3), seed, options), 1 + seed % 9, 40, 9):
        if game.is_over:
            break
        plays = find_plays(Position.of(game, game.to_move), dictionary.words)
        scores, lengths = plays.scores(game.layout), plays.lengths()
        for play in range(len(plays)):
            placed = decide(game, Place(game.to_move, plays.tiles(play)), NOW, dictionary.words)[0]
            assert (placed.score, placed.tiles) == (scores[play], plays.tiles(play))
            assert sorted(word.word.lower() for word in placed.words) == sorted(plays.words(play))
            assert lengths[play] == (len(placed.words[0].word) if placed.words else 0)
        tried += len(plays)
    assert tried


@pytest.mark.parametrize(("name", "options"), SETTINGS)
@seeded(10)
@given(data=st.data(), words=word_lists)
def test_decide_accepts_no_other_play(name, options, data, words):
    game = position(name, rack="", options=options)
    grid = rules_of(game).grid
    corners = [s for s in grid.squares if all(n < 3 for n in grid.column_and_row(s))] + [*grid.squares[-4:]]
    held = st.sampled_from([kind.id for kind in game.terms.tiles if kind.letter in LETTERS + "?"])
    game = scattered(data, game, grid, corners, st.lists(held, min_size=2, max_size=2))
    where = Position.of(game, 0)
    assert found(where, game.layout, words) == brute_force(
        where, lambda tiles: decide(game, Place(0, tiles), NOW, words)[0]
    )


@seeded(70)
@given(data=st.data(), words=word_lists, across=st.sampled_from(["left-to-right", "right-to-left"]))
def test_a_board_of_another_shape_with_its_own_stars_and_rack_has_no_other_play(data, words, across):
    grid = Grid(5, 3)
    profile = replace(CLASSIC.profile, rack=3, board=Board(5, 3, "squares", ("A1", "C2", "D2")))
    rules = replace(CLASSIC, grid=grid, profile=profile)
    game = position("classic", rack="")
    game = replace(game, terms=replace(game.terms, options={"across": across}))
    game = scattered(data, game, grid, grid.squares, st.text(LETTERS + "?", min_size=1, max_size=3))
    where = replace(Position.of(game, 0), rules=rules)
    assert found(where, game.layout, words) == brute_force(
        where, lambda tiles: rules.place(game, 0, tiles, game.layout, words)
    )
