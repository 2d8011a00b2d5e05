"""No outage costs time from a bank, and no bank grows unless time is given."""

import asyncio
from math import floor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from events.entry import Recorded
from events.game import OPERATOR, DeadlineExtended, Table, TimeGiven, TurnStarted
from events.instant import MINUTE, later, moment, seconds_between
from games.commands import CallTime, ExtendDeadline, GiveTime, Swap
from games.decide import decide
from games.evolve import fold
from games.seats import create
from games.turns import is_overdue
from projections.evidence.timeline import Outage
from service.log import forgiveness
from service.log.forgiveness import fair_deadline
from service.log.outages import note_up
from tests.support.api import start_game
from tests.support.disputes import dispute
from tests.support.gifts import banks, give
from tests.support.positions import creation
from tests.support.records import TEXT
from tests.support.servers import START
from tests.support.tournaments import members


def second(seconds):
    return later(START, seconds)


@pytest.mark.parametrize(
    ("bank", "during", "down", "fair"),
    [
        pytest.param(900, [], [(0, 8)], 918, id="shorter than the move's own time that was left"),
        pytest.param(900, [], [(4, 604)], 1624, id="two minutes to come back in, and then the whole bank"),
        pytest.param(900, [], [(310, 910)], 1630, id="what the bank had lost before stays lost"),
        pytest.param(900, [], [(310, 370)], 1030, id="its own length to come back in"),
        pytest.param(0, [], [(4, 604)], 724, id="a bank that is empty by now"),
        pytest.param(900, [], [(910, 2000)], 910, id="after the bank had run out"),
        pytest.param(
            0, [(5, TimeGiven(0, 300, "b", "opponent", second(310)))], [(110, 710)], 1030, id="a gift before"
        ),
        pytest.param(
            0,
            [
                (604, DeadlineExtended(second(724), OPERATOR, "")),
                (700, TimeGiven(0, 300, "b", "opponent", second(1024))),
            ],
            [(4, 604)],
            1024,
            id="a gift afterwards is owed nothing more",
        ),
        pytest.param(
            0, [(2, TimeGiven(1, 300, "a", "opponent"))], [(4, 604)], 724, id="a gift to another seat"
        ),
    ],
)
def test_the_fair_deadline_at_ten_seconds_a_move_with_fifteen_minutes_at_the_start(bank, during, down, fair):
    events = [(0, TurnStarted(1, 0, second(10 + bank))), *during]
    history = [Recorded(seq, second(at), event, True) for seq, (at, event) in enumerate(events, 1)]
    gaps = [Outage(second(since), second(until)) for since, until in down]
    assert fair_deadline(history, 10, gaps, 900)[0] == second(fair)


class Timed:
    """A tournament's game, whose outages are given back before each step as a server gives them."""

    def __init__(self, move_seconds, bank_seconds):
        paired = {"tournament": Table("t", 1, 1), "invited": ("p0", "p1"), "format": 2}
        self.game, self.history, self.now, self.down = None, [], START, []
        self.store(create(creation(move_seconds=move_seconds, bank_seconds=bank_seconds, **paired), START))

    def store(self, events):
        self.game = fold(events, self.game)
        self.history += [Recorded(len(self.history) + 1, self.now, event, True) for event in events]

    def do(self, command):
        self.store(decide(self.game, command, self.now, frozenset()))

    def forgive(self):
        terms = self.game.terms
        fair, _ = fair_deadline(self.history, terms.move_seconds, self.down, terms.bank_seconds)
        if is_owed := fair > max(self.now, self.game.deadline):
            self.do(ExtendDeadline(fair, OPERATOR, TEXT))
        return is_owed


SPANS = st.integers(1, 20) | st.integers(1, 700)
STEPS = st.tuples(
    st.sampled_from(["think", "think", "outage", "move", "move", "give 0", "give 1", OPERATOR, "organiser"]),
    SPANS,
    st.sampled_from([0, 0.001, 0.5, 0.999]),
)


@settings(max_examples=120)
@given(st.sampled_from([10, 300]), st.sampled_from([0, 30, 900]), st.lists(STEPS, min_size=8, max_size=30))
def test_no_bank_goes_below_zero_or_grows_unless_time_is_given(move_seconds, bank_seconds, steps):
    timed, thought, is_plain = Timed(move_seconds, bank_seconds), 0, True
    for step, seconds, part in steps:
        before, since, mover, given = timed.game, timed.now, timed.game.to_move, [0, 0]
        if step in ("think", "outage"):
            timed.now = later(since, seconds + part)
            thought += (step == "think") * seconds_between(since, timed.now)
        if step == "outage":
            timed.down.append(Outage(since, timed.now))
        if (step == "move" or is_overdue(timed.game, timed.now)) and timed.forgive():
            assert not timed.forgive()
        if is_overdue(timed.game, timed.now):
            assert round(thought, 3) >= move_seconds + before.banks[mover]
            timed.do(CallTime())
            assert timed.game.banks[mover] == 0
            return
        if step == "move":
            timed.do(Swap(mover, before.racks[mover][:1]))
            used, overrun = (
                before.banks[mover] - timed.game.banks[mover],
                floor(round(thought, 3)) - move_seconds,
            )
            assert used == max(overrun, 0) if is_plain else used <= max(overrun, 0)
            thought, is_plain = 0, True
        elif step.startswith("give"):
            given[seat := int(step[-1])] = seconds
            timed.do(GiveTime(seat, seconds, "organiser", "organiser"))
        elif step != "think":
            is_plain = False
            if step != "outage":
                timed.do(ExtendDeadline(later(timed.game.deadline, seconds), step, TEXT))
        for seat, (bank, earlier) in enumerate(zip(timed.game.banks, before.banks, strict=True)):
            may_draw = (step, seat) == ("move", mover)
            assert 0 <= bank <= earlier if may_draw else bank == earlier + given[seat]


@pytest.fixture
async def quick(start_server):
    """A server that does nothing by itself, and a game at 10 seconds a move with 15 minutes in the bank."""
    server = await start_server(forgive_outages=MINUTE)
    await server.site.jobs.stop()
    await note_up(server.site.pool, START)
    players = await members(server, "Ana", "Bo")
    return server, await start_game(server, players=players, move_seconds=10, bank_seconds=900)


async def pass_time(server, clock, *, up, down=0):
    await note_up(server.site.pool, since := clock.now)
    clock.advance(up)
    await server.site.pool.execute(
        "UPDATE uptime SET until = $1 WHERE until = $2", moment(clock.now), moment(since)
    )
    clock.advance(down)


async def test_an_outage_is_given_back_before_a_move_draws_on_the_bank(quick, clock):
    server, table = quick
    mover, _ = await table.movers()
    await pass_time(server, clock, up=310, down=300)
    twice = await asyncio.gather(*(table.send(mover, {"type": "pass", "turn": 1}) for _ in range(2)))
    assert len({answer.ok()["receipt"] for answer in twice}) == 1
    [given] = (await server.get(f"{table.path}/extensions"))["extensions"]
    # 600 seconds were left in the bank, and two minutes to come back in are added to the turn.
    assert (given["deadline"], (await banks(table))[mover]) == (second(610 + 120 + 600), 720)


async def test_only_a_move_that_draws_on_the_bank_asks_about_outages(quick, clock, monkeypatch):
    server, table = quick
    asked, outages = [], forgiveness.outages
    monkeypatch.setattr(forgiveness, "outages", lambda db, now: asked.append(now) or outages(db, now))
    for seconds in 10, 11:
        await pass_time(server, clock, up=seconds)
        await table.act(type="pass")
    assert (asked, sorted(await banks(table))) == ([second(21)], [899, 900])


async def test_a_bank_that_seemed_to_drain_is_put_right_at_the_return_and_shown_in_a_dispute(quick, clock):
    server, table = quick
    mover, other = await table.movers()
    await server.site.follower.settle()
    await pass_time(server, clock, up=4, down=200)
    await server.site.sweep.look_ahead()
    assert (await table.view())["deadline"] == second(204 + 120 + 900)
    given = (await give(table.players[other], table, mover, 60)).ok()["game"]
    await pass_time(server, clock, up=120 + 960 + 1)
    await server.site.sweep()
    evidence = (await dispute(table, "timeout", mover))[1]["evidence"]
    [turn] = evidence["turns"]
    assert (evidence["bank_seconds"], turn["bank"], turn["bank_used"]) == (900, 900, 960)
    assert (turn["type"], turn["deadline"], turn["seconds_down"]) == ("timeout", second(1284), 200)
    by = table.players[other].id
    assert turn["gifts"] == [
        {"seq": given["seq"], "at": second(204), "seconds": 60, "by": by, "role": "opponent"}
    ]
