"""Blocks, mutes and reports hold against messages."""

import pytest

from events.instant import DAY
from service.talk.feature import Talk
from tests.support.api import start_game
from tests.support.moderation import act, appoint_moderator, everything_stored, logged, told
from tests.support.talk import send, talk_notices, talk_path, texts, unread, write

REMOVAL = {"outcome": "acted", "remove_text": True, "reason": "No insults."}


def report(player, message):
    return player.send("POST", "/reports", {"about": "message", "message": message, "comment": "Rude."})


async def test_a_block_between_two_shows_only_when_a_message_is_refused(people, table):
    ana, pest, _ = people
    await write(ana, table, "Hello")
    await write(pest, table, "Insult")
    before = await pest.get(talk_path(table))
    await ana.post(f"/me/blocks/{pest.id}")

    own = await ana.get(talk_path(table))
    assert (await texts(ana, table), own["unread"], await talk_notices(ana)) == (["Hello"], 0, [])
    assert (own["barred"], [each["name"] for each in own["blocked"]]) == ("alone", ["Bo"])
    assert await pest.get(talk_path(table)) == before
    for player in ana, pest:
        assert (await send(player, table, "More")).refusal == (403, "nobody_to_read")


async def test_among_three_nothing_passes_between_the_two_even_after_the_block_is_lifted(server, people):
    ana, pest, cem = people
    table = await start_game(server, "triwordz", players=people)
    await write(pest, table, "Before")
    await ana.post(f"/me/blocks/{pest.id}")
    from_pest, from_ana = await write(pest, table, "Insult"), await write(ana, table, "Just for Cem")
    assert await texts(cem, table) == ["Before", "Insult", "Just for Cem"]
    assert (await texts(ana, table), await talk_notices(ana)) == (["Just for Cem"], [])
    seen = await pest.get(talk_path(table))
    assert (seen["barred"], seen["blocked"], seen["unread"], await talk_notices(pest)) == (None, [], 0, [])

    await ana.send("DELETE", f"/me/blocks/{pest.id}")
    assert await texts(ana, table) == ["Before", "Just for Cem"]
    assert await texts(pest, table) == ["Before", "Insult"]
    for player, message in (ana, from_pest), (pest, from_ana):
        assert (await report(player, message)).refusal == (404, "not_found")


async def test_a_muted_game_is_silent_for_that_player_alone_until_it_is_unmuted(people, table):
    ana, bo, _ = people
    await write(bo, table, "One")
    before = await bo.get(talk_path(table))
    await ana.post(f"{talk_path(table)}/mute")
    assert await bo.get(talk_path(table)) == before
    await write(bo, table, "Two")
    assert (await texts(ana, table), await unread(ana, table), await talk_notices(ana)) == ([], 0, [])
    await ana.send("DELETE", f"{talk_path(table)}/mute")
    assert (await texts(ana, table), await unread(ana, table)) == (["One", "Two"], 2)


async def test_a_muted_player_reads_and_plays_but_writes_nothing(server, people, table):
    ana, pest, _ = people
    mira = await appoint_moderator(server, "Mira")
    cup = await pest.post("/tournaments", {"name": "Cup", "ruleset": "vortludo", "system": "swiss"})
    answers = [(await act(mira, "mute", pest.id, "Insults.")).ok() for _ in range(2)]
    assert [(it["changed"], it["account"]["muted"]) for it in answers] == [(True, True), (False, True)]
    assert (await act(mira, "mute", mira.id)).refusal == (403, "own_account")

    await write(ana, table, "Quiet?")
    assert (await send(pest, table, "No")).refusal == (403, "muted")
    announcing = await pest.send("POST", f"/tournaments/{cup['id']}/announcements", {"text": "No"})
    assert announcing.refusal == (403, "muted")
    assert (await texts(pest, table), (await pest.get(talk_path(table)))["barred"]) == (["Quiet?"], "muted")
    await table.surrender(1)

    (await act(mira, "unmute", pest.id, "Served.")).ok()
    await write(pest, table, "Sorry")
    assert await told(pest) == [("muted", "Insults."), ("unmuted", "Served.")]
    assert await logged(mira) == [("Mira", "muted", "Bo", "Insults."), ("Mira", "unmuted", "Bo", "Served.")]


@pytest.mark.slow
async def test_the_operator_mutes_and_unmutes(operator, people, table):
    assert [await operator("mute", "Bo") for _ in range(2)] == ["Bo is now muted.", "Bo is already muted."]
    assert (await send(people[1], table, "Hi")).refusal == (403, "muted")
    assert await operator("unmute", "Bo") == "Bo is no longer muted."
    await write(people[1], table, "Hi")


async def test_a_report_shows_moderators_one_message_which_erasing_does_not_take_back(
    server, clock, people, table
):
    ana, pest, stranger = people
    mira = await appoint_moderator(server, "Mira")
    gone, insult = [await write(pest, table, text) for text in ("Harmless", "You fool")]
    assert (await report(stranger, insult)).refusal == (404, "not_found")
    assert (await report(pest, insult)).refusal == (422, "reporting_yourself")
    filed = (await report(ana, insult)).ok()
    for message in gone, insult:
        await pest.send("DELETE", f"/messages/{message}")
    assert (await report(ana, insult)).ok() == filed
    assert (await report(ana, gone)).refusal == (404, "not_found")
    clock.advance(DAY + 1)
    await server.app[Talk].forget_erased()

    [queued] = (await mira.get("/reports"))["reports"]
    assert (queued["text"], queued["game"], queued["player"]["name"]) == ("You fool", table.id, "Bo")
    for _ in range(2):
        await mira.post(f"/reports/{filed['id']}/close", REMOVAL)
    assert await told(pest) == [("text_removed", "No insults.")]
    assert await told(ana) == [("report_acted", None)]
    assert "You fool" not in await everything_stored(server)


async def test_a_removal_reaches_every_reader_and_every_report_and_a_dismissal_keeps_no_copy(server, people):
    ana, pest, cem = people
    mira, table = (
        await appoint_moderator(server, "Mira"),
        await start_game(server, "triwordz", players=people),
    )
    mild, insult = [await write(pest, table, text) for text in ("Slowcoach", "You fools")]
    dismissed = (await report(ana, mild)).ok()["id"]
    await mira.post(f"/reports/{dismissed}/close", {"outcome": "dismissed", "reason": "Banter."})
    await pest.send("DELETE", f"/messages/{mild}")
    first, _ = [(await report(player, insult)).ok()["id"] for player in (ana, cem)]
    await mira.post(f"/reports/{first}/close", REMOVAL)

    [other] = (await mira.get("/reports"))["reports"]
    assert (other["text"], other["removed"]) == ("(removed)", True)
    await pest.send("DELETE", f"/messages/{insult}")
    for player in people:
        [shown] = (await player.get(talk_path(table)))["messages"]
        assert (shown["text"], shown["removed"], await talk_notices(player)) == (None, True, [])
    stored = await everything_stored(server)
    assert ["Slowcoach" in stored, "You fools" in stored] == [False, False]
