"""What entrants, guests and organisers are told. In a `Club`, whoever joined later loses each game."""

from typing import get_args

import pytest

from events.instant import DAY, HOUR
from projections.news.items import KIND_OF, NewsItem
from service.notices.facts import length_in_words
from service.notices.feature import Notices
from tests.support.disputes import dispute
from tests.support.gifts import arbiter_of, give, paired
from tests.support.notices import items, news_of, require_same_after_rebuild, told
from tests.support.results import overrule
from tests.support.tournaments import Club, members

GOES_ON = "The game itself goes on, and your clock still runs."


async def started(server, names, system="round-robin", **terms):
    club = await Club.open(server, system, names, **terms)
    await club.order("start")
    await club.hurry()
    return club


async def play_out(club):
    while tables := await club.running():
        await club.finish(tables)
        await club.hurry()


def test_every_item_of_news_has_its_words():
    assert set(KIND_OF) == set(get_args(NewsItem))
    assert [length_in_words(n) for n in (1, 7200, 90061)] == [
        "1 second",
        "2 hours",
        "1 day, 1 hour, 1 minute and 1 second",
    ]


async def test_entrants_hear_of_each_round_and_their_place_and_old_clients_of_neither(server):
    club = await started(server, "ABC")
    await play_out(club)
    view, (a, b, c) = await club.view(), club.players
    for player, end in [(a, "You won it."), (b, "Your place is 2 of 3."), (c, "Your place is 3 of 3.")]:
        expected = []
        for played in view["rounds"]:
            [other] = (
                {it["name"] for it in played["tables"][0]["players"]} - {player.name}
                if played["bye"] != player.id
                else [None]
            )
            if played["round"] == 1:
                expected.append(
                    f"Printempo has started. In round 1 you {f'play {other}' if other else 'have a bye'}."
                )
            else:
                part = f"play {other}" if other else "have a bye"
                expected.append(f"Round {played['round']} of Printempo has started. You {part}.")
        assert await told(player) == [*expected, f"Printempo is over. {end}"]
    assert await told(club.organiser) == [
        *(f"{it} has entered Printempo." for it in "ABC"),
        "Printempo is over.",
    ]
    assert {notice["page"] for notice in await news_of(a)} == {club.path}
    assert {notice["kind"] for notice in (await a.get("/me/notices"))["notices"]} == {"game_over"}
    await require_same_after_rebuild(server)


@pytest.mark.slow
async def test_rounds_that_start_together_make_one_notice_and_so_do_a_late_entrants(server):
    club = await started(server, "ABCD", together=True, format=2)
    [late] = await members(server, "E")
    await club.order("invite", {"invited": ["E"]})
    await late.post(f"{club.path}/join")
    await club.hurry()

    async def opponents(player):
        return [(it["news"], sorted(who["name"] for who in it["people"])) for it in await news_of(player)]

    assert await opponents(club.players[0]) == [("started_together", [*"BCD"]), ("extra_rounds", ["E"])]
    assert await opponents(late) == [("extra_rounds", [*"ABCD"])]


@pytest.mark.slow
async def test_a_leaver_gives_walkovers_and_one_who_was_removed_is_never_told_of_winning(server):
    club = await started(server, "ABCD")
    a = club.players[0]
    await club.finish()
    await club.hurry()
    await club.order("remove", {"player": "A"})
    await club.finish()
    last = (await club.hurry())["rounds"][2]["walkovers"][0]["winner"]
    await play_out(club)
    assert (await told(a))[2:] == ["Organiser has removed you from Printempo.", "Printempo is over."]
    [idle] = (player for player in club.players if player.id == last)
    assert (await told(idle))[2] == "Round 3 of Printempo has started. You have a walkover, since A left."
    assert "entrant_removed" not in await items(club.organiser)


async def test_a_ruling_or_a_disqualification_after_the_end_replaces_the_places_told(server):
    club = await started(server, "ABC", together=True, format=2)
    a, b, c = club.players
    tables = await club.running()
    await play_out(club)
    [top] = (table for table in tables if c not in table.players)
    # As for a tournament that ended before the upgrade.
    await server.site.pool.execute("DELETE FROM notice_streams")
    await overrule(top, await arbiter_of(server), "changed", winners=[top.players.index(b)])
    changed = "The final standings of Printempo have changed."
    assert [(await told(player))[1:] for player in club.players] == [
        [f"{changed} Your place is now 2 of 3."],
        [f"{changed} You are now its winner."],
        ["Printempo is over. Your place is 3 of 3."],
    ]
    await club.order("disqualify", {"player": "B", "reason": "An {engine}"})
    annulled = "B is disqualified from Printempo, which annuls your games against them in the standings."
    assert [set((await told(player))[1:]) for player in (a, b, c)] == [
        {annulled, f"{changed} You are now its winner."},
        {"You are disqualified from Printempo, which annuls your results. Reason: An {engine}"},
        {annulled, f"{changed} Your place is now 2 of 3."},
    ]
    await require_same_after_rebuild(server)


@pytest.mark.slow
async def test_a_grant_is_told_once_to_its_receiver_and_to_each_opponent_in_their_game(server):
    club = await started(server, "ABC", together=True, format=2)
    a, b, c = club.players
    await club.order("time", {"player": "A", "seconds": 9 * DAY})
    [table] = (table for table in await club.running() if c not in table.players)
    assert (await give(b, table, table.players.index(a), HOUR)).status == 200
    where = f"The game is in round {(await table.view())['tournament']['round']} of Printempo."
    assert (await told(a))[1:] == [
        "Organiser has added 9 days to your bank in each of your games in Printempo.",
        f"B has added 1 hour to your bank in your game of Vortludo against B. {where}",
    ]
    assert (await told(b))[1:] == [
        f"Organiser has added 9 days to the bank of A, in your game of Vortludo. {where}"
    ]
    assert (await news_of(b))[1]["page"] == table.path
    assert await items(c) == ["started_together", "to_another"]


@pytest.mark.slow
async def test_both_players_hear_of_a_game_that_time_decides(server, clock):
    club, table = await paired(server, round_seconds=DAY)
    first, second = (table.players[seat] for seat in await table.movers())
    await table.play(1)
    is_level = not any(seat["score"] for seat in (await table.view())["seats"])
    clock.advance(DAY)
    await club.hurry()
    assert [(await items(player))[1:] for player in (first, second)] == (
        [["decided_drawn", "shared"]] * 2
        if is_level
        else [["decided_won", "won"], ["decided_lost", "placed"]]
    )


@pytest.mark.slow
async def test_both_players_hear_of_a_forfeit(server):
    club, table = await paired(server)
    await club.order("remove", {"player": "Ana"})
    await club.order("forfeit", {"player": "Ana"})
    lost = "You are out of Printempo, and forfeit to Bo in the standings."
    won = "Ana is out of Printempo, and forfeits to you in the standings."
    assert [(await told(player))[-2] for player in club.players] == [f"{lost} {GOES_ON}", f"{won} {GOES_ON}"]
    await table.surrender(0)
    assert [(await told(player))[-2:] for player in club.players] == [
        [lost, "Printempo is over."],
        [won, "Printempo is over. You won it."],
    ]


@pytest.mark.slow
async def test_an_annulled_game_is_said_to_go_on_only_to_those_who_still_play_it(server):
    club = await started(server, "ABC", together=True, format=2)
    a, b, c = club.players
    await club.finish([table for table in await club.running() if c not in table.players])
    await club.order("disqualify", {"player": "A", "reason": "An engine"})
    annulled = "A is disqualified from Printempo, which annuls your games against them in the standings."
    assert [(await told(player))[-1] for player in (a, b, c)] == [
        f"You are disqualified from Printempo, which annuls your results. Reason: An engine. {GOES_ON}",
        annulled,
        f"{annulled} {GOES_ON}",
    ]


@pytest.mark.slow
async def test_several_games_that_time_decides_are_counted(server, clock):
    club = await started(server, "ABC", together=True, round_seconds=DAY)
    table = (await club.running())[0]
    while not any(scores := [seat["score"] for seat in (await table.view())["seats"]]):
        await table.play(1)
    leader, trailer = table.players if scores[0] else reversed(table.players)
    [third] = (player for player in club.players if player not in table.players)
    clock.advance(DAY)
    await club.hurry()
    assert [(await told(player))[1] for player in (leader, trailer, third)] == [
        f"Time is up in Printempo, and your unfinished games count by their scores: {counts}. "
        "The games themselves go on, and your clock still runs."
        for counts in ("1 won, 1 drawn and 0 lost", "0 won, 1 drawn and 1 lost", "0 won, 2 drawn and 0 lost")
    ]
    await require_same_after_rebuild(server)


@pytest.mark.slow
@pytest.mark.parametrize("version", [1, 2])
async def test_organisers_hear_how_a_dispute_stands_in_format_2(server, version):
    club = await started(server, "AB", format=version)
    [table] = await club.running()
    await play_out(club)
    before = await told(club.organiser)
    game = f"game between {' and '.join(player.name for player in table.players)} in Printempo"

    async def require_told(sentence):
        assert await told(club.organiser) == (before if version == 1 else [*before, sentence])

    path, _ = await dispute(table)
    await require_told(f"The {game} waits for an arbiter's ruling.")
    if version == 2:
        await table.players[0].post(f"{path}/withdraw", {"statement": "Never mind."})
        await require_told(f"A dispute or appeal about the {game} has been withdrawn.")
        await table.players[0].post(f"{path}/statements", {"statement": "Do look."})
        await require_told(f"The {game} waits for an arbiter's ruling.")
    await (await arbiter_of(server)).post(f"{path}/ruling", {"outcome": "void", "reason": "Both erred."})
    await require_told(f"An arbiter has ruled on the {game}: the game is void.")
    await require_same_after_rebuild(server)


@pytest.mark.slow
async def test_an_invitation_lapses_at_the_start_and_a_late_one_stands(server):
    [guest] = await members(server, "Guest")
    club = await Club.open(server, "round-robin", "AB", format=2, invited=["Guest"], invitation_only=False)

    async def invitations():
        return [it["present_text"] for it in (await guest.get("/me/notices"))["notices"]]

    standing = "Organiser invites you to the Vortludo tournament Printempo."
    lapsed = "Organiser invited you to the Vortludo tournament Printempo. That invitation is no longer open."
    assert await invitations() == [standing]
    await club.order("start")
    assert await invitations() == [lapsed]
    await club.order("invite", {"invited": ["Guest"]})
    assert await invitations() == [standing, lapsed]


async def test_only_the_latest_start_time_stays_and_a_cancellation_reaches_guests_with_its_cause(
    server, clock
):
    guest, blocker = await members(server, "Guest", "Blocker")
    club = await Club.open(server, "swiss", "A", invited=["Guest", "Blocker"], invitation_only=False)
    await blocker.post("/me/blocks/Organiser")
    for hour in (12, 11):
        await club.order("schedule", {"starts": f"2026-03-01T{hour}:00:00Z"})
    assert await told(club.players[0]) == ["Printempo now starts at 2026-03-01 11:00 UTC."]
    clock.advance(HOUR)
    await club.hurry()
    cancelled = ["Printempo is cancelled, since fewer than two had entered."]
    assert [await told(player) for player in (*club.players, guest, blocker)] == [cancelled, cancelled, []]
    assert await items(club.organiser) == ["entered", "too_few"]
    await require_same_after_rebuild(server)


async def test_organisers_hear_of_entrants_and_of_each_other_but_not_of_their_own_acts(server):
    co, guest = await members(server, "Co", "Guest")
    club = await Club.open(server, "swiss", "ABC", co_organisers=["Co"])
    a, b, _ = club.players
    for verb in ("withdraw", "join", "withdraw"):
        await a.post(f"{club.path}/{verb}")
    await co.post(f"{club.path}/invite", {"invited": ["Guest"]})
    [invitation] = (await guest.get("/me/notices"))["notices"]
    assert invitation["text"] == "Co invites you to the Vortludo tournament Printempo."
    await co.post(f"{club.path}/remove", {"player": "C"})
    assert await items(co) == ["appointed", "entered", "entered", "withdrew"]
    await club.order("organisers", {"hand_to": "Co"})
    await co.post(f"{club.path}/organisers", {"remove": ["Organiser"]})
    await co.post(f"{club.path}/cancel")
    assert await told(club.organiser) == [
        "B has entered Printempo.",
        "A has withdrawn from Printempo.",
        "Co has removed C from Printempo.",
        "You are no longer an organiser of Printempo.",
    ]
    assert (await told(co))[-1] == "Printempo has been handed over to you."
    assert await told(b) == await told(guest) == ["Printempo has been cancelled by its organiser, Co."]


@pytest.mark.slow
async def test_a_suspended_entrant_and_the_organiser_hear_of_the_removal(server):
    club = await Club.open(server, "swiss", "ABC", format=2)
    await server.site.pool.execute("UPDATE players SET suspended = true WHERE name = 'C'")
    await club.order("start")
    await club.hurry()
    await server.site.pool.execute("UPDATE players SET suspended = false")
    assert await told(club.players[2]) == [
        "You were removed from Printempo, since your account was suspended."
    ]
    assert (await told(club.organiser))[
        -1
    ] == "C was removed from Printempo, since their account is suspended."


@pytest.mark.slow
async def test_an_organiser_hears_of_each_way_of_stalling_once(server, clock):
    club = await started(server, "ABCD", together=True, move_seconds=HOUR, bank_seconds=3 * DAY)
    slow = club.players[3]
    own = [table for table in await club.running() if slow in table.players]
    for table in own:
        if table.players[(await table.movers())[0]] is not slow:
            await table.act(type="pass")
    await club.finish([table for table in await club.running() if slow not in table.players])

    async def stalls_after(seconds):
        clock.advance(seconds)
        await server.site.sweep()
        await club.hurry()
        await server.app[Notices].tell_of_stalls()
        return [it for it in await news_of(club.organiser) if it["kind"] == "organiser_news"]

    assert await stalls_after(DAY - 1) == []
    [held] = await stalls_after(1)
    assert (held["news"], sorted(who["name"] for who in held["people"])) == ("held_up", [*"ABCD"])
    assert len(await stalls_after(HOUR - 1)) == 1
    assert len(await stalls_after(1)) == 2
    assert [it["text"] for it in await stalls_after(2 * DAY + 2)][1:] == [
        "A game in Printempo has stalled: D is past the time for a move.",
        "D has lost a game in Printempo by running out of time.",
    ]


async def test_a_reminder_names_its_tournament_and_counts_the_bank(server, clock):
    _, table = await paired(server, move_seconds=HOUR, bank_seconds=3 * HOUR)
    mover, other = (table.players[seat] for seat in await table.movers())

    async def reminder_after(seconds):
        clock.advance(seconds)
        return (await mover.get("/me/notices"))["notices"][0]

    first = await reminder_after(3 * HOUR - 1)
    said = f"It is your turn at Vortludo against {other.name}. Move by 2026-03-01 14:00 UTC."
    assert (first["text"], first["path"], first["at"]) == (said, table.path, "2026-03-01T10:00:00.000Z")
    assert (first["title"], first["present_text"]) == (
        "Printempo",
        f"{said} The game is in round 1 of Printempo.",
    )
    assert (await reminder_after(1))["kind"] == "time_short"
    await give(other, table, table.players.index(mover), HOUR)
    again = await reminder_after(0)
    assert (again["id"], again["at"]) == (first["id"], first["at"])
