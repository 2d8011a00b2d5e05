"""Organisers announce to those who take part in a tournament or a league."""

from functools import partial

import pytest

from service.talk.feature import Talk
from tests.support.api import eventually
from tests.support.leagues import Secretary
from tests.support.mail import ANA, post_office
from tests.support.moderation import appoint_moderator
from tests.support.talk import send, talk_notices, talk_path, texts, unread, write
from tests.support.tournaments import Club, members


async def has_no_notice(player):
    return not await talk_notices(player)


async def test_organisers_announce_to_whoever_is_an_entrant_now(server):
    club = await Club.open(server, "swiss", ["Ana", "Bo"], format=2)
    (ana, bo), [deputy, late] = club.players, await members(server, "Deputy", "Late")
    await club.order("organisers", {"add": ["Deputy"]})
    await bo.post(f"/me/blocks/{deputy.id}")
    await write(club.organiser, club, "Welcome")
    await write(deputy, club, "x" * 2000)
    assert (await send(deputy, club, "x" * 2001)).refusal == (422, "bad_text")
    assert (await send(ana, club, "Me too")).refusal == (403, "not_organiser")

    [notice] = await talk_notices(ana)
    assert (notice["text"], notice["page"]) == ("There is a new announcement in Printempo.", club.path)
    assert [await unread(player, club) for player in (ana, bo, club.organiser, late)] == [2, 1, 1, 0]
    assert [(await it.get(talk_path(club)))["barred"] for it in (deputy, ana)] == [None, "no_writer"]
    assert await texts(late, club) == []
    await late.post(f"{club.path}/join")
    await bo.post(f"{club.path}/withdraw")
    assert (await texts(late, club), await texts(bo, club)) == (["Welcome", "x" * 2000], [])


async def test_a_league_announces_to_its_members_who_can_report_it(server):
    league = await Secretary.found(server, ["Ana"])
    ana, [stranger] = league.players["Ana"], await members(server, "Stranger")
    message = await write(league.organiser, league, "Pay up")
    assert (await send(ana, league, "No")).refusal == (403, "not_league_organiser")
    assert (await texts(ana, league), await texts(stranger, league)) == (["Pay up"], [])
    [notice] = await talk_notices(ana)
    assert (notice["text"], notice["page"]) == ("There is a new announcement in Ligo.", league.path)
    await ana.post(f"{talk_path(league)}/read", {"through": message})
    assert await talk_notices(ana) == []

    await ana.post("/reports", {"about": "message", "message": message, "comment": "A scam."})
    [queued] = (await (await appoint_moderator(server, "Mira")).get("/reports"))["reports"]
    assert (queued["text"], queued["league"]) == ("Pay up", league.id)


async def test_whoever_leaves_loses_the_notice_of_what_they_can_no_longer_read(server):
    club = await Club.open(server, "swiss", ["Ana", "Bo"])
    league = await Secretary.found(server, ["Cy", "Di"])
    for where, leaver, stayer in (club, *club.players), (league, *league.players.values()):
        await write(where.organiser, where, "Welcome")
        await leaver.post(f"{where.path}/withdraw")
        await server.app[Talk].settle_leavers()
        await eventually(partial(has_no_notice, leaver))
        assert (len(await talk_notices(stayer)), await unread(stayer, where)) == (1, 1)


@pytest.mark.slow
async def test_one_mail_tells_of_all_that_is_unread_without_its_words(start_server):
    async with post_office() as office:
        await office.open()
        server = await start_server(**office.settings)
        ana = await office.subscriber(server, "Ana", ANA)
        club = await Club.open(server, "swiss", [])
        await ana.post(f"{club.path}/join")
        for text in "Secret", "Another secret":
            await write(club.organiser, club, text)
        [mail] = await office.collect(server)
        assert (mail["To"], club.path in mail.get_content()) == (ANA, True)
        assert "secret" not in mail.get_content().lower()
