"""A tournament of format 1 is stored, to the byte, as the first release stored it."""

import random

import pytest

from games.tournament.commands import Conclude, Remove, Withdraw
from games.tournament.rounds import has_next_round
from tests.support.records import hashed
from tests.support.tournaments import ORGANISER, OnPaper

RELEASED_LIST = "6d559fe09aa24124f18234189b96db69f14cef2462115bf6923e72f413d1ed13"


def last_hash(system, entrants):
    """It covers every event before it."""
    chance = random.Random(entrants)
    paper = OnPaper(system, [f"p{number}" for number in range(entrants)], words=RELEASED_LIST).start()
    while has_next_round(paper.state):
        for game in paper.next_round().games:
            paper.score(game, chance.choices(range(6), k=2), () if chance.random() < 0.1 else None)
        if chance.random() < 0.3:
            leaver = chance.choice(paper.state.active)
            paper.do(chance.choice([Withdraw(leaver), Remove(ORGANISER, leaver)]))
    paper.do(Conclude(paper.cited))
    return hashed(paper.entries()[-1]["event"])


@pytest.mark.parametrize(
    ("system", "released"),
    [("round-robin", "bf498e11382d069f68366355b4274cf4"), ("swiss", "58ae92dab3992fb167d557a23ec3c955")],
)
def test_seeded_tournaments_end_in_the_same_hashes(system, released):
    assert hashed([last_hash(system, entrants) for entrants in (2, 3, 4, 7, 12, 21)])[:32] == released
