"""Properties that hold at every event of seeded random games."""

from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dictionaries.shipped import shipped_words
from events.chain import Head, chain
from events.entry import Entry, read_entry
from events.game import LaidTile, TilesPlaced
from games.commands import CallTime, Pass, Place, Surrender, Swap
from games.evolve import evolve, fold
from games.triwordz.board import GRID, fits
from tests.support.plays import find_play
from tests.support.positions import NOW, decided, opening

TABLES = [("vortludo", 2), ("classic", 2), ("triwordz", 2), ("triwordz", 5), ("triwordz", 8)]


def random_game(name, seats, random):
    events = opening(name, seats=seats, seed=random.getrandbits(64))
    game = fold(events)
    while game.status == "playing":
        command = random_command(game, random)
        more = decided(game, command, game.deadline if isinstance(command, CallTime) else NOW)
        events += more
        game = fold(more, game)
    return events


def random_command(game, random):
    seat, rack, chance = game.to_move, game.racks[game.to_move], random.random()
    if chance < 0.02:
        return random.choice([CallTime(), Surrender(random.choice(game.seats_from(0)))])
    if game.terms.ruleset == "triwordz":
        return Place(seat, (random.choice(triangle_moves(game, rack)),))
    if chance < 0.2 and len(game.pool) >= 7:
        return Swap(seat, tuple(random.sample(rack, random.randint(1, 7))))
    tiles = chance > 0.3 and find_play(game, shipped_words(game.terms.dictionary.hash))
    return Place(seat, tiles) if tiles else Pass(seat)


def triangle_moves(game, tiles):
    kinds = [game.kinds[tile] for tile in tiles]
    empty = [square for square in GRID.squares if square not in game.board]
    return [LaidTile(square, kind.letter) for kind in kinds for square in empty if fits(kind, square)]


@pytest.mark.parametrize(("name", "seats"), TABLES)
@settings(max_examples=8)
@given(random=st.randoms(use_true_random=True))
def test_no_tile_is_ever_lost_and_the_stored_bytes_fold_to_the_live_state(name, seats, random):
    events = random_game(name, seats, random)
    whole_set = Counter({kind.id: kind.count for kind in events[0].tiles})
    entries, _ = chain(Head("stream"), events, NOW, events[0].opened.secret)
    live = stored = watched = None
    laid = []
    for event, entry in zip(events, entries, strict=True):
        live = evolve(live, event)
        laid += event.used if isinstance(event, TilesPlaced) else ()
        assert Counter([*live.pool, *laid, *(tile for rack in live.racks for tile in rack)]) == whole_set
        assert len(laid) == len(live.board)

        stored = evolve(stored, read_entry(entry).event)
        assert stored == live

        watched = evolve(watched, read_entry(Entry(entry.seq, entry.body)).event)
        assert (watched.board, watched.scores, watched.visible) == (live.board, live.scores, live.visible)
        assert list(map(len, (watched.pool, *watched.racks))) == list(map(len, (live.pool, *live.racks)))


@settings(max_examples=25)
@given(st.integers(2, 8), st.sampled_from(["up", "down"]), st.randoms(use_true_random=True))
def test_no_triwordz_player_is_ever_without_a_move_even_if_all_crowd_one_way(seats, way, random):
    game = fold(opening("triwordz", seats=seats, seed=random.getrandbits(64)))
    crowded = {square for square in GRID.squares if sum(GRID.column_and_row(square)) % 2 == (way == "down")}
    while game.status == "playing":
        rack = game.racks[game.to_move]
        assert rack
        assert all(triangle_moves(game, [tile]) for tile in rack)
        moves = triangle_moves(game, rack)
        tile = random.choice([move for move in moves if move.square in crowded] or moves)
        game = fold(decided(game, Place(game.to_move, (tile,))), game)
    assert len(game.board) == 88
