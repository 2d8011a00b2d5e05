"""Who plays where in the next season. Each letter is a member, and each word a division's table."""

from random import Random
from string import ascii_letters

import pytest

from events.league import FinalTable
from games.league.commands import OrderNewcomers
from games.league.ladder import cut_up, step_into, zones
from tests.support.leagues import PaperLeague
from tests.support.tournaments import ORGANISER


def cited(orders):
    return [FinalTable("", 9, (), tuple(order)) for order in orders]


def after(tables, signed_up, **terms):
    league = PaperLeague(**terms)
    league.sign_up("".join(tables.split()))
    assert league.start() == tables.split()
    league.sign_up(signed_up)
    return league, " ".join(league.start(*tables.split()))


@pytest.mark.parametrize(
    ("signed_up", "divisions"),
    [
        ("abcdefghijkl", "abce dfgi hjkl"),
        ("acdefghijkl", "aced fgih jkl"),  # b leaves, so those who would have gone down stay up
        ("abcdfghijkl", "abcd fgih jkl"),  # e would have gone up, and the place does not pass to f
        ("cdefghijkl", "cedf gihj kl"),  # After the relegated, the best of the rest go up too.
        ("abcdefghijklX", "abce dfgi hjklX"),  # One newcomer is too few for a new division.
        ("YXabcdefghijkl", "abce dfgi hjkl YX"),
        ("lkjihgfedcba", "abce dfgi hjkl"),  # The order of signing up counts only for newcomers.
    ],
)
def test_one_goes_up_and_one_down_and_gaps_close_from_below(signed_up, divisions):
    assert after("abcd efgh ijkl", signed_up)[1] == divisions


def test_two_go_up_and_down_or_none_do():
    assert after("abcd efgh ijkl", "abcdefghijkl", promoted=2)[1] == "abef cdij ghkl"
    assert after("abcd efgh", "abcdefgh", promoted=0)[1] == "abcd efgh"
    assert zones(cited(["abcd", "efgh"]), 0) == {}


def test_each_member_is_said_to_have_moved_as_they_did():
    league, divisions = after("abcd efgh", "abcdefhX")
    assert divisions == "abce dfhX"
    steps = [step_into(league.state, 2, player) for player in "adegX"]
    assert steps == ["stayed", "relegated", "promoted", "left", "joined"]


def test_the_organiser_orders_newcomers_and_cannot_move_a_member_that_way():
    league = PaperLeague()
    league.sign_up("abcdef")
    league.do(OrderNewcomers(ORGANISER, ("f", "d")))
    assert league.start() == ["fdab", "ce"]
    league.sign_up("abcdefXY")
    league.do(OrderNewcomers(ORGANISER, ("Y", "e")))
    assert league.start("abdf", "ce") == ["abdc", "feYX"]


@pytest.mark.parametrize(
    ("members", "size", "sizes"),
    [(40, 14, [14, 14, 12]), (40, 13, [13, 13, 14]), (20, 14, [20]), (21, 14, [14, 7]), (3, 2, [3])],
)
def test_every_division_is_full_but_the_last(members, size, sizes):
    assert [len(division) for division in cut_up(range(members), size)] == sizes


def test_a_zone_keeps_its_word_whoever_leaves_or_comes():
    chance = Random(16)
    for _ in range(150):
        size = chance.randint(2, 8)
        promoted, members = chance.randint(0, size // 2), ascii_letters[: chance.randint(2, 30)]
        tables = ["".join(table) for table in cut_up(members, size)]
        staying = [player for player in members if chance.random() < 0.8]
        signed_up = [*staying, *ascii_letters[40 : chance.randint(42, 50)]]
        league, divisions = after(" ".join(tables), signed_up, division_size=size, promoted=promoted)
        assert sorted(divisions.replace(" ", "")) == sorted(signed_up)
        for player in staying:
            zone, step = zones(cited(tables), promoted).get(player), step_into(league.state, 2, player)
            if zone == "promotion":
                assert step == "promoted"
            elif zone is None and step == "relegated":
                # Only into a new division, from a last one that was too large.
                assert player in tables[-1][size:]
