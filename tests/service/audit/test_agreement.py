"""After any history, a chain of `audit --new` agrees with one full audit."""

import random
import sqlite3
from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from events.event import PlayerId
from games.commands import Rule
from projections.players.ratings import RatedGame
from projections.players.ratings_shown import rating_after
from projections.players.timeline import Timeline
from service.audit.checksums import packed
from service.audit.derived_ratings import DerivedRatings
from service.audit.notebook import open_notebook
from tests.support.api import start_game
from tests.support.disputes import appoint, dispute
from tests.support.records import TEXT
from tests.support.results import beat, overrule
from tests.support.servers import START
from tests.support.tournaments import Club

PLAYERS = ["a", "b", "c", "d"]
RANKS = st.sampled_from([(1, 2), (2, 1), (1, 1), ()])
GAME = st.tuples(st.permutations(PLAYERS), RANKS.filter(bool))
RULING = st.tuples(st.integers(0, 20), RANKS)


@given(st.lists(GAME | RULING, max_size=20), st.lists(st.integers(0, 20), min_size=1, max_size=6))
def test_ratings_moved_from_size_to_size_are_those_of_one_fold(ledger, sizes):
    timeline = Timeline()
    with open_notebook(None) as notebook:
        for index, (which, ranks) in enumerate(ledger):
            if isinstance(which, list):
                timeline.games.append(game := RatedGame(index, f"g{index}", START, tuple(which[:2]), ranks))
                notebook.db.execute("INSERT INTO rated VALUES (?, 'classic', ?)", [index, packed(game)])
            elif timeline.games:
                game = timeline.games[which % len(timeline.games)]
                timeline.rulings.append((index, game.id, ranks))
                notebook.db.execute(
                    "INSERT INTO rulings VALUES (?, ?, ?)", [index, game.position, packed(ranks)]
                )
        derived = DerivedRatings(notebook)
        for size in sizes:
            derived.move_to(size)
            assert derived.players("classic") == timeline.players(size)
            for player in PLAYERS:
                steps = timeline.steps(player, size)[::-1]
                assert derived.history("classic", player, 20) == [*map(rating_after, steps)]


class History:
    """Things that can happen on a site, in any order."""

    def __init__(self, server, club, arbiter, dice):
        self.server, self.club, self.arbiter, self.dice = server, club, arbiter, dice
        self.running, self.ended = [], []

    async def a_game(self):
        self.ended.append(await beat(self.server, *self.dice.sample(self.club.players, 2)))

    async def a_start(self):
        self.running.append(await start_game(self.server, players=self.dice.sample(self.club.players, 2)))

    async def an_ending(self):
        if tables := [*self.running, *await self.club.running()]:
            await (table := self.dice.choice(tables)).surrender(0)
            self.running = [it for it in self.running if it is not table]
            self.ended.append(table)
            await self.club.hurry()

    async def a_ruling(self):
        outcome, more = self.dice.choice([("void", {}), ("stands", {}), ("changed", {"winners": []})])
        if table := self._unruled():
            ranks = (await table.view())["result"]["ranks"]
            await overrule(table, self.arbiter, outcome, **(more and {"winners": [ranks.index(2)]}))

    async def a_ruling_by_a_stranger(self):
        if table := self._unruled():
            await dispute(table)
            await self.server.site.referee.submit(table.id, lambda *_: Rule(1, PlayerId("eve"), "void", TEXT))

    def _unruled(self):
        return self.ended.pop(self.dice.randrange(len(self.ended))) if self.ended else None


def kept(auditor):
    queries = (
        "SELECT id, last_index, touched >= judged FROM streams ORDER BY id",
        *(f"SELECT * FROM {table}" for table in ("rated", "rulings", "steps", "follows")),
    )
    with closing(sqlite3.connect(auditor.notebook)) as db:
        return [db.execute(query).fetchall() for query in queries]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
async def test_new_audits_find_and_keep_what_a_full_one_does(server, auditor, new_auditor, seed):
    club, dice = await Club.open(server, "round-robin", "ABCD"), random.Random(seed)
    await club.order("start")
    await club.hurry()
    history = History(server, club, await appoint(server, "Arbiter"), dice)
    honest = [history.a_game, history.a_start, history.an_ending, history.an_ending, history.a_ruling]
    for number in range(5):
        for happening in dice.choices(honest, k=4):
            await happening()
        if number == 3 and seed % 2:
            await history.a_game()
            await history.a_ruling_by_a_stranger()
        new = await auditor.new(sample=dice.randrange(2))
        full = await (afresh := new_auditor(number)).full()
        assert new["extent"] == ("new" if number else "full")
        assert new["sound"] == full["sound"] == (number < 3 or not seed % 2)
        assert (new["size"], new["stream_faults"]) == (full["size"], full["stream_faults"])
        if full["sound"]:
            assert kept(auditor) == kept(afresh)
