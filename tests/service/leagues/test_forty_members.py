"""Two seasons of a league of forty, with all that can go wrong in one. The tables are worked out by hand."""

import re

import pytest
from msgspec.structs import replace

from events.game import BankUsed
from events.instant import DAY, later
from games.commands import Pass
from games.decide import decide
from games.league import decide as league_rules
from games.league.commands import StartSeason
from projections.league.tables import final_table
from projections.models.tournaments import read_season
from projections.stream_kinds import LEAGUE
from tests.support.api import eventually
from tests.support.commands import run_beside
from tests.support.gifts import arbiter_of, banks, give
from tests.support.leagues import Secretary, names_in
from tests.support.notices import told

pytestmark = pytest.mark.slow


def named(*parts):
    """`named(1, (3, 5))` is M01, M03, M04 and M05."""
    spans = (part if isinstance(part, tuple) else (part, part) for part in parts)
    return [f"M{number:02}" for first, last in spans for number in range(first, last + 1)]


def seat_of(table, name):
    return [player.name for player in table.players].index(name)


def among(tables, *names):
    return [table for table in tables if {*names} <= {player.name for player in table.players}]


async def hand_turn_to(table, name):
    if (await table.view())["to_move"] != seat_of(table, name):
        await table.act(type="pass")


def figures(division):
    return [(row["player"]["name"], row["wins"], row["spread"]) for row in division["standings"]]


def by_strength(names):
    """Everyone has surrendered to those before them, at 0 to 0: a forfeit, with a spread of 50."""
    last = len(names) - 1
    return [(name, last - place, 50 * (last - 2 * place)) for place, name in enumerate(names)]


async def first_season(league, clock):
    """M03 has a holiday, M20 never moves, M15 cheats, M30 and M31 do not finish, and M18 wins a dispute."""
    top, middle, bottom = await league.next_season()
    arbiter = await arbiter_of(league.server)
    await top.order("time", {"player": "M03", "seconds": 10 * DAY})
    games = [await division.running() for division in (top, middle, bottom)]
    assert [len(tables) for tables in games] == [91, 91, 66]
    holiday, stalled, [slow] = among(games[0], "M03"), among(games[1], "M20"), among(games[2], "M30", "M31")
    for division, tables in zip((top, middle, bottom), games, strict=True):
        await division.finish([table for table in tables if table not in [*holiday, *stalled, slow]])
    for tables, name in (holiday, "M03"), (stalled, "M20"):
        for table in tables:
            await hand_turn_to(table, name)
    while not (lead := (await slow.view())["seats"][seat_of(slow, "M31")]["score"]):
        await hand_turn_to(slow, "M31")
        await slow.play(1)
    for seat in 0, 1:
        (await give(league.organiser, slow, seat, 60 * DAY)).ok()

    clock.advance(12 * DAY)
    await eventually(lambda: nothing_runs(middle))
    for table in holiday:
        await table.act(type="pass")
        # Of 12 days, 2 were the move's own. The bank had 3 days, and the 10 that were given.
        assert (await banks(table))[seat_of(table, "M03")] == 3 * DAY
    await top.finish(holiday)
    await middle.order("disqualify", {"player": "M15", "reason": "Used a word finder."})
    await league.wait_until((await league.view())["season_ends"])
    await eventually(lambda: has_ended(bottom))
    assert zone(await league.season(1), "promotion") == named(16, 17, 29, 31)

    [disputed] = among(games[1], "M17", "M18")
    case = await arbiter.post(f"{disputed.path}/cases", {"player": "M17", "reason": "Threats."})
    ruling = {"outcome": "changed", "winners": [seat_of(disputed, "M18")], "reason": "M18 was forced."}
    await arbiter.post(f"{disputed.path}/disputes/{case['id']}/ruling", ruling)
    assert zone(await league.season(1), "promotion") == named(16, 18, 29, 31)
    return lead, slow


async def nothing_runs(division):
    return not await division.running()


async def has_ended(division):
    return (await division.view())["status"] == "ended"


def zone(season, which):
    rows = (row for division in season["divisions"] for row in division["standings"])
    return [row["player"]["name"] for row in rows if row["zone"] == which]


async def test_tables_are_right_members_are_told_and_only_forgeries_fail_the_audit(server, clock, tmp_path):
    league = await Secretary.found(server, named((1, 40)), division_size=14, promoted=2)
    lead, slow = await first_season(league, clock)
    await slow.surrender(seat_of(slow, "M31"))  # It still counts as the tournament decided it.
    await league.sign_up(*named((1, 4), (6, 41)))  # M05 leaves, and M41 is new.
    divisions = await league.next_season()

    top, middle, bottom = (first := await league.season(1))["divisions"]
    assert figures(top) == by_strength(named((1, 14)))
    plain = by_strength(named((16, 19), (21, 28), 20))
    assert figures(middle) == [plain[0], ("M18", 11, 450), ("M17", 10, 450), *plain[3:], ("M15", 0, 0)]
    plain = by_strength(named((29, 40)))
    assert figures(bottom) == [plain[0], ("M31", 10, 400 + lead), ("M30", 9, 400 - lead), *plain[3:]]
    assert [who["name"] for it in first["divisions"] for who in it["winners"]] == named(1, 16, 29)
    moved = {row["player"]["name"]: row["went"] for it in first["divisions"] for row in it["standings"]}
    # The gap that M05 leaves saves M13 and M20.
    assert {name: step for name, step in moved.items() if step != "stayed"} == {
        **dict.fromkeys(named(16, 18, 29, 31), "promoted"),
        **dict.fromkeys(named(14, 15), "relegated"),
        "M05": "left",
    }
    assert (await server.get("/players/M20"))["ratings"]["vortludo"]["games"] == 0

    for division in divisions:
        await division.finish()
    await league.hurry()
    second = [named((1, 4), (6, 13), 16, 18), named(14, 17, (19, 29), 31), named(15, 30, (32, 41))]
    assert [figures(it) for it in (await league.season(2))["divisions"]] == [*map(by_strength, second)]
    await league.sign_up(*(name for names in second for name in names))
    await require_told(league, names_in(first), second)

    async def audit():
        await server.site.follower.settle()
        (state := tmp_path / "audit.json").unlink(missing_ok=True)
        return await run_beside("audit", server.url, "--state", state)

    assert (honest := await audit()).exit_code == 0, honest.output
    promotion = await forge_promotion(league, divisions)
    bank = await forge_bank(league, clock)
    said = (await audit()).output
    assert "found 3 faults" in said, said  # The third is the division of the game with the forged bank.
    assert (
        f"Stream {league.id}\nEvent {promotion}: The games of division {divisions[1].id} do not give" in said
    )
    assert f"Stream {bank}\nEvent 9: This is not what the rules say" in said
    assert "uses 86400 seconds of its bank" in said


async def forge_promotion(league, divisions):
    """The operator cites a table in which the third of division 2 is second."""
    site = league.server.site
    tables = [final_table(it.id, await read_season(site.pool, it.id)) for it in divisions]
    first, second, third, *rest = tables[1].order
    tables[1] = replace(tables[1], order=(first, third, second, *rest))
    command = StartSeason(league.organiser.id, tuple(tables), ("forged1", "forged2", "forged3"))
    stored = await site.journal(LEAGUE).change(
        league.id, lambda state, at: league_rules.decide(state, command, at), site.clock()
    )
    await league.hurry()
    return stored.entries[0].seq


async def forge_bank(league, clock):
    """The operator lets a move that is a day late cost the bank nothing."""
    site = league.server.site
    [played, *_] = (await league.server.get("/tournaments/forged1"))["rounds"]

    def for_free(game, at):
        events = decide(game, Pass(game.to_move), at, set())
        assert BankUsed(game.to_move, DAY) in events
        return [event for event in events if not isinstance(event, BankUsed)]

    await site.games.change(played["games"][0], for_free, later(clock(), 3 * DAY))
    return played["games"][0]


async def require_told(league, first, second):
    """`first` and `second` are the two seasons' tables, as names."""
    heard = {name: "\n".join(await told(player)) for name, player in league.players.items()}
    for season, tables in enumerate((first, second), 1):
        for number, names in enumerate(tables, 1):
            for place, name in enumerate(names, 1):
                before = next((at for at, it in enumerate(first, 1) if season == 2 and name in it), None)
                step = {None: "are in", number: "stay in", number + 1: "are promoted to"}.get(
                    before, "are relegated to"
                )
                assert f"Season {season} of Ligo has started. You {step} division {number}." in heard[name]
                end = "You won it" if place == 1 else f"Your place is (now )?{place} of {len(names)}"
                is_told = re.search(rf"season {season}, division {number}\) [a-z ]+\. {end}\.", heard[name])
                assert bool(is_told) != ((name, season) == ("M15", 1)), (name, season)
    for names, words in [
        (named(3), "has added 10 days to your bank in each of your games"),
        (named(1, 2, (4, 14)), "has added 10 days to the bank of M03"),
        (named(15), "which annuls your results. Reason: Used a word finder."),
        (named((16, 28)), "M15 is disqualified"),
        (named(30, 31), "Time is up in Ligo (season 1, division 3)"),
        (named(17, 18), "The final standings of Ligo (season 1, division 2) have changed"),
        (named(5), "You are left out, since you were not signed up"),
    ]:
        assert [name for name in heard if words in heard[name]] == names, words
    secretary = await told(league.organiser)
    assert sum("M20 has lost a game" in sentence for sentence in secretary) == 1
    assert sum("has signed up for season 3" in sentence for sentence in secretary) == 40
