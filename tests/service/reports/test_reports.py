"""Reporting a name, a text or a player, and what moderators and the operator do with the report."""

import asyncio
import json

import pytest

from service.accounts.players import rename
from service.disputes.extensions import extend_all
from service.limits import Quota
from service.moderation.role import set_moderator
from service.reports import filing
from tests.support.api import PASSWORD, start_game
from tests.support.commands import run_beside
from tests.support.disputes import appoint, dispute, surrendered
from tests.support.moderation import appoint_moderator
from tests.support.servers import START
from tests.support.tournaments import members

DISMISS = {"outcome": "dismissed", "reason": "Harmless."}
REMOVE = {"outcome": "acted", "reason": "No insults.", "remove_text": True}


@pytest.fixture
async def mira(server):
    return await appoint_moderator(server, "Mira")


@pytest.fixture
async def people(server):
    return [await server.sign_up(name) for name in ("Ana", "Pest", "Cilla")]


def report(reporter, about="player", comment="Rude.", **subject):
    return reporter.send("POST", "/reports", {"about": about, "comment": comment, **subject})


async def reported(reporter, about="player", comment="Rude.", **subject):
    """The path that closes it."""
    return f"/reports/{(await report(reporter, about, comment, **subject)).ok()['id']}/close"


async def queue(moderator):
    return (await moderator.get("/reports"))["reports"]


async def told(player, field="act"):
    return [notice[field] for notice in (await player.get("/me/notices?kinds=all"))["notices"]]


async def logged(server):
    rows = await server.site.pool.fetch(
        """SELECT moderator, act, target, reason
           FROM moderation_log LEFT JOIN moderation_reasons USING (entry)
           WHERE act IN ('report_closed', 'text_removed') ORDER BY entry"""
    )
    return [*map(tuple, rows)]


async def test_a_report_keeps_the_name_as_it_was_and_only_its_reporter_hears_of_it(server, mira, people):
    ana, pest, _ = people
    closing = await reported(ana, "name", " It is an insult.\r\nTwice. ", player="pest")
    await rename(server.site.pool, pest.id, "Petro", START)
    server.site.directory.forget([pest.id])
    own = {"id": 1, "at": START, "about": "name", "name": "Pest", "comment": "It is an insult.\nTwice."}
    own |= {
        "game": None,
        "dispute": None,
        "tournament": None,
        "league": None,
        "message": None,
        "outcome": None,
    }
    parties = {"reporter": {"id": ana.id, "name": "Ana"}, "player": {"id": pest.id, "name": "Petro"}}
    assert await queue(mira) == [own | parties | {"text": None, "removed": False}]

    await mira.post(closing, {"outcome": "acted", "reason": "Renamed."})
    assert await queue(mira) == []
    assert await logged(server) == [(mira.id, "report_closed", pest.id, "Renamed.")]
    assert (await told(ana), await told(pest)) == (["report_acted"], [])
    assert (await ana.get("/me/export"))["reports"] == [own | {"outcome": "acted"}]
    theirs = json.dumps(await pest.get("/me/export"))
    assert [secret for secret in (ana.id, "Ana", "insult") if secret in theirs] == []


async def test_a_repeat_or_a_bad_report_stores_nothing_and_a_flood_is_bounded(
    server, mira, people, monkeypatch
):
    ana, _, cilla = people
    monkeypatch.setattr(filing, "OPEN_REPORTS", Quota("open reports from one player", 2))
    [conduct] = {*await asyncio.gather(*(reported(ana, player="Pest") for _ in range(3)))}
    name = await reported(ana, "name", player="Pest")
    assert await reported(ana, "name", player="Pest") == name
    refused = [
        await report(ana, comment="Very rude.", player="Pest"),
        await report(ana, player="Cilla"),
        await report(cilla, player="Cilla"),
        await report(cilla, player="Nobody"),
        await report(cilla, "tournament", tournament="none"),
        await report(cilla, comment=" ", player="Pest"),
        await report(cilla, comment="x" * 2001, player="Pest"),
        await report(cilla, "name", player="Pest", game="any"),
    ]
    assert [answer.refusal for answer in refused] == [
        (409, "already_reported"),
        (429, "too_many"),
        (422, "reporting_yourself"),
        (404, "not_found"),
        (404, "not_found"),
        (422, "bad_text"),
        (422, "bad_text"),
        (400, "bad_body"),
    ]
    assert len(await queue(mira)) == 2

    for closing in conduct, name:
        await mira.post(closing, DISMISS)
    assert (await report(ana, "name", player="Pest")).refusal == (409, "already_reported")
    assert await reported(ana, player="Pest") != conduct


async def test_only_a_text_that_the_reporter_can_read_can_be_reported(server, mira, people):
    ana, pest, stranger = people
    arbiter, table = await appoint(server, "Arbiter"), await start_game(server, players=[pest, ana])
    await extend_all(server.site, 60, "Upkeep.")
    await table.surrender(0)
    path, _ = await dispute(table, statement="You fool.")
    await arbiter.post(f"{path}/questions", {"question": "Are you both fools?"})
    case = await arbiter.post(f"{path}/ruling", {"outcome": "stands", "reason": "Fools."})
    own = await arbiter.post(f"{table.path}/cases", {"player": "Ana", "kind": "conduct", "reason": "Folly."})
    [extension] = (await server.get(f"{table.path}/extensions"))["extensions"]
    private = [case["statements"][0]["statement"], case["questions"][0]["question"]]
    texts = [*private, case["rulings"][0]["reason"], own["reason"], extension["reason"]]

    async def statuses(reporter, game):
        return [(await report(reporter, "text", game=game, text=text["hash"])).status for text in texts]

    assert await statuses(stranger, table.id) == [404, 404, 201, 201, 422]
    assert await statuses(stranger, (await surrendered(server, players=[stranger, ana])).id) == [404] * 5
    assert await statuses(ana, table.id) == [201, 201, 201, 201, 422]
    assert [(each["name"], each["text"], each["dispute"]) for each in await queue(mira)][2:] == [
        ("Pest", "You fool.", 1),
        ("Arbiter", "Are you both fools?", 1),
        ("Arbiter", "Fools.", 1),
        ("Arbiter", "Folly.", 2),
    ]


async def test_the_queue_is_paged_and_of_two_moderators_only_one_closes_a_report(server, mira):
    other, [ana, *rest] = await appoint_moderator(server, "Other"), await members(server, *"ABCD")
    closing, *_ = [await reported(ana, player=player.name) for player in rest]
    first = await mira.get("/reports?limit=2")
    last = await mira.get(f"/reports?limit=2&after={first['next']}")
    assert [[each["name"] for each in page["reports"]] for page in (first, last)] == [["B", "C"], ["D"]]
    assert last["next"] is None

    assert (await mira.send("POST", closing, REMOVE)).refusal == (422, "nothing_to_remove")
    assert (await mira.send("POST", closing, DISMISS | {"reason": ""})).refusal == (422, "bad_text")
    wishes = {mira: "dismissed", other: "acted"}
    answers = await asyncio.gather(
        *(who.send("POST", closing, {"outcome": wish, "reason": wish}) for who, wish in wishes.items())
    )
    assert sorted(answer.status for answer in answers) == [204, 409]
    winner = mira if answers[0].status == 204 else other
    assert await logged(server) == [(winner.id, "report_closed", rest[0].id, wishes[winner])]
    assert await told(ana) == [f"report_{wishes[winner]}"]


async def test_the_operator_deals_with_what_no_moderator_may(server, mira, people, database_url, key_file):
    async def operator(*arguments):
        done = await run_beside("reports", *arguments, "--database-url", database_url, "--key-file", key_file)
        return done.exit_code, done.output.strip()

    ana, pest, _ = people
    about_mira = await reported(ana, comment="Unfair\u202e.\nReport 9: forged", player="Mira")
    by_mira = await reported(mira, player="Pest")
    about_pest = await reported(ana, "name", player="Pest")
    await set_moderator(server.site.pool, pest.id, True)
    for moderator in mira, pest:
        assert (await queue(moderator), (await moderator.get("/me/duties"))["reports"]) == ([], 0)
        for closing in about_mira, about_pest, by_mira:
            assert (await moderator.send("POST", closing, DISMISS)).refusal == (404, "not_found")
    await set_moderator(server.site.pool, pest.id, False)
    assert [each["id"] for each in await queue(mira)] == [3]
    assert (await mira.get("/me/duties"))["reports"] == 1
    assert (await mira.send("POST", by_mira, DISMISS)).refusal == (404, "not_found")

    status, listed = await operator("list")
    assert (status, listed.count("\n\n")) == (0, 2)
    assert listed.splitlines()[:4] == [
        "Report 1 of 2026-03-01: the player Mira, a moderator",
        "  Reporter:   Ana",
        "  Comment:    Unfair\\u202e.",
        "              Report 9: forged",
    ]
    assert await operator("close", 1, "Dismissed", "--reason", "Fair.") == (0, "Report 1 is closed.")
    status, said = await operator("close", 1, "acted", "--reason", "Unfair.")
    assert (status, "closed already" in said) == (2, True)
    assert await logged(server) == [(None, "report_closed", mira.id, "Fair.")]


async def test_the_operator_is_warned_of_a_report_that_no_moderator_may_close(mira, people, caplog):
    ana, _, _ = people
    await reported(ana, player="Pest")
    await reported(ana, player="Mira")
    await reported(mira, player="Pest")
    warned = [each.args for each in caplog.records if each.name == "service.reports.feature"]
    assert warned == [(2,), (3,)]


async def test_a_removed_name_of_a_tournament_is_gone_everywhere_and_its_author_is_told_once(
    server, mira, people
):
    ana, pest, cilla = people
    terms = {"name": "Fools' Cup", "ruleset": "vortludo", "system": "swiss", "invited": ["Ana"]}
    cup = (await pest.post("/tournaments", terms))["id"]
    first, second = [await reported(player, "tournament", tournament=cup) for player in (ana, cilla)]
    assert (await mira.send("POST", first, REMOVE | DISMISS)).refusal == (422, "nothing_to_remove")
    assert [each["text"] for each in await queue(mira)] == ["Fools' Cup"] * 2

    await mira.post(first, REMOVE)
    assert [(each["text"], each["removed"]) for each in await queue(mira)] == [("(removed)", True)]
    await mira.post(second, REMOVE)
    assert [act for _, act, _, _ in await logged(server)] == [
        "text_removed",
        "report_closed",
        "report_closed",
    ]
    assert (await told(pest), await told(pest, "reason")) == (["text_removed"], ["No insults."])
    assert (await server.get(f"/tournaments/{cup}"))["name"] == "(removed)"
    assert await told(pest, "page") == [f"/tournaments/{cup}"]
    assert await told(ana, "title") == [None, "(removed)"]
    assert (await report(mira, "tournament", tournament=cup)).refusal == (404, "not_found")
    [(text_hash, *left)] = await server.site.pool.fetch("SELECT hash, text, salt FROM texts")
    assert (left, (await pest.get("/me/export"))["removed_texts"]) == (["", ""], [text_hash])


async def test_a_report_goes_with_either_player_and_stays_closed_without_its_moderator(server, mira, people):
    ana, pest, cilla = people
    await mira.post(await reported(ana, player="Cilla"), DISMISS)
    await reported(ana, player="Pest")
    await reported(cilla, player="Ana")

    async def left_without(player):
        await player.post("/me/erase", {"password": PASSWORD})
        return [*map(tuple, await server.site.pool.fetch("SELECT name, outcome FROM reports ORDER BY id"))]

    assert await left_without(mira) == [("Cilla", "dismissed"), ("Pest", None), ("Ana", None)]
    assert await left_without(pest) == [("Cilla", "dismissed"), ("Ana", None)]
    assert await left_without(cilla) == []


async def test_a_text_is_kept_from_its_games_players_and_its_closing_says_which_it_was(server, mira, people):
    ana, pest, _ = people
    table = await surrendered(server, players=[pest, ana])
    _, opened = await dispute(table, statement="You fool.")
    arbiter, text = await appoint(server, "Arbiter"), opened["statements"][0]["statement"]["hash"]
    closing = await reported(arbiter, "text", game=table.id, text=text)
    await set_moderator(server.site.pool, ana.id, True)
    assert (await queue(ana), (await ana.send("POST", closing, REMOVE)).status) == ([], 404)

    other = await appoint_moderator(server, "Other")
    tries = (mira, REMOVE), (mira, REMOVE), (mira, REMOVE | {"reason": "Or."}), (other, REMOVE)
    assert [(await who.send("POST", closing, body)).status for who, body in tries] == [204, 204, 409, 409]
    entries = (await mira.get("/moderation/log"))["entries"]
    assert [each["report"] for each in entries] == [{"number": 1, "about": "text", "outcome": "acted"}] * 2
    assert await told(arbiter, "text") == [
        "A moderator has read your report about a text by Pest, and has acted on it."
    ]
    assert (await told(pest, "page"))[0] == f"/disputes/{table.id}/1"
    await pest.post("/me/erase", {"password": PASSWORD})
    assert "a text by (erased)" in (await told(arbiter, "text"))[0]
