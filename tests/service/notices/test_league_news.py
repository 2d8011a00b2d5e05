"""What a league's members and organisers are told."""

import pytest

from events.instant import DAY, later
from tests.support.leagues import Secretary
from tests.support.notices import items, news_of, require_same_after_rebuild, told
from tests.support.tournaments import members

OPEN = "Sign-up for the next season is open."


@pytest.mark.slow
async def test_two_seasons_tell_each_member_of_each_start_once(server):
    league = await Secretary.found(server, "ABCDEF", division_size=2)
    a, b, c, d, e, f = league.players.values()
    divisions = await league.next_season()
    [start] = await news_of(c)
    assert start["text"] == f"Season 1 of Ligo has started. You are in division 2. You play D. {OPEN}"
    assert (start["page"], start["league"], start["tournament"]) == (league.path, league.id, None)
    assert await items(league.organiser) == 6 * ["signed_up"] + ["season_started"]

    await league.sign_up("A")
    for division in divisions:
        await division.finish()
    await league.hurry()
    assert set((await told(c))[1:]) == {
        "Ligo (season 1, division 2) is over. You won it.",
        "Sign-up for season 2 of Ligo is open. Only those who sign up keep their place.",
    }
    assert await items(a) == ["season_joined", "won"]

    await league.sign_up(*"BCDE", "G")
    await league.next_season()
    begun = "Season 2 of Ligo has started."
    assert [(await told(player))[2:] for player in (a, b, c, d, e, f)] == [
        [f"{begun} You stay in division 1. You play C. {OPEN}"],
        [f"{begun} You are relegated to division 2. You play E. {OPEN}"],
        [f"{begun} You are promoted to division 1. You play A. {OPEN}"],
        [f"{begun} You are relegated to division 3. You play G. {OPEN}"],
        [f"{begun} You are promoted to division 2. You play B. {OPEN}"],
        [f"{begun} You are left out, since you were not signed up. Sign-up for the next is open."],
    ]
    assert await items(league.players["G"]) == ["season_joined"]
    await require_same_after_rebuild(server)


async def test_a_season_that_is_put_off_moved_and_called_off(server, clock):
    co, guest, blocker = await members(server, "Co", "Guest", "Blocker")
    league = await Secretary.found(server, "ABC", co_organisers=["Co"])
    a, b, c = league.players.values()
    await league.order("invite", {"invited": ["Guest", "Blocker"]})
    await blocker.post("/me/blocks/Secretary")
    assert await told(guest) == ["Secretary invites you to the league Ligo."]
    await b.post(f"{league.path}/withdraw")
    await league.order("remove", {"player": "C"})
    await league.wait_until(later(clock(), DAY))
    put_off = "Season 1 of Ligo is put off: fewer than two had signed up."
    assert await told(a) == [f"{put_off} It waits for an organiser to set new dates."]
    await league.order("schedule", {"starts": "2026-04-01T00:00:00Z", "ends": "2026-05-01T00:00:00Z"})
    assert await told(a) == ["Season 1 of Ligo now starts at 2026-04-01 00:00 UTC."]
    await league.order("close")
    closed = "Secretary has closed Ligo. No further season will start."
    assert [await told(player) for player in (a, guest, b, blocker)] == [[closed], [closed], [], []]
    assert await told(c) == ["Secretary has removed you from Ligo, from season 1 on."]
    assert await told(co) == [
        "You are now a co-organiser of Ligo.",
        "A has signed up for season 1 of Ligo.",
        "B has withdrawn from season 1 of Ligo.",
        "Secretary has removed C from Ligo.",
        closed,
    ]
