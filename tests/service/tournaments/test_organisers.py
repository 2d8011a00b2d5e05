"""Descriptions, co-organisers, handing over, and what an organiser's erasure leaves."""

import pytest

from events.instant import DAY, later
from games.tournament.commands import Appoint
from service.personal_data import PersonalData
from service.tournaments.feature import Tournaments
from tests.support.disputes import appoint
from tests.support.moderation import appoint_moderator
from tests.support.servers import START
from tests.support.tournaments import Club, members

REMOVAL = {"outcome": "acted", "reason": "No insults.", "remove_text": True}


def team(view):
    return [who["name"] for who in (view["organiser"], *view["co_organisers"])]


async def texts(server):
    return {row["text"] for row in await server.site.pool.fetch("SELECT text FROM texts")}


async def erase(server, player):
    await server.app[PersonalData].erase_all(player.id)


async def foretold(player):
    [it] = (await player.get("/me/erase/tournaments"))["tournaments"]
    return it["fate"], it["successor"] and it["successor"]["name"], it["texts"], it["can_hand_over"]


async def twice(player, path, body):
    once, again = [await player.post(path, body) for _ in "12"]
    assert once["receipt"] == again["receipt"]
    return again


async def test_only_the_present_description_is_kept_and_creation_can_still_be_repeated(server):
    [ana] = await members(server, "Ana")
    terms = {"name": "Cup", "ruleset": "vortludo", "system": "swiss", "description": "One"}
    created = await ana.post("/tournaments", terms, headers={"Idempotency-Key": "k"})
    path = f"/tournaments/{created['id']}/describe"
    for typed, shown in (" <b>Two</b>\r\nlines", "<b>Two</b>\nlines"), ("Three", "Three"), (" ", None):
        assert (await twice(ana, path, {"description": typed}))["description"] == shown
        assert await texts(server) == {"Cup", shown} - {None}
    for bad in "x" * 2001, "\x01":
        assert (await ana.send("POST", path, {"description": bad})).refusal == (422, "bad_text")
    again = await ana.post("/tournaments", terms, headers={"Idempotency-Key": "k"})
    assert (again["receipt"], await texts(server)) == (created["receipt"], {"Cup"})


@pytest.mark.slow
async def test_co_organisers_help_step_down_and_take_over(server):
    club = await Club.open(server, "swiss", ["Ana", "Ben"], format=2)
    (ana, ben), [eva], path = club.players, await members(server, "Eva"), f"{club.path}/organisers"
    assert team(await twice(club.organiser, path, {"add": ["Ana", "Ben", "Eva"]})) == [
        "Organiser",
        "Ana",
        "Ben",
        "Eva",
    ]
    assert (await eva.get(f"{club.path}/me"))["may"] == [
        "join",
        "invite",
        "schedule",
        "start",
        "remove",
        "give_time",
        "describe",
        "step_down",
    ]
    for verb, body in (
        ("cancel", None),
        ("organisers", {"hand_to": "Ana"}),
        ("organisers", {"remove": ["Ben"]}),
    ):
        assert await club.refusal(verb, body, ana) == (403, "not_in_charge")
    assert await club.refusal("organisers", {"remove": ["Organiser"]}) == (422, "no_succession")
    assert team(await twice(club.organiser, path, {"remove": [eva.id]})) == ["Organiser", "Ana", "Ben"]
    assert await club.refusal("organisers", {"remove": ["Eva"]}, eva) == (403, "not_organiser")
    assert team(await twice(ben, path, {"remove": [ben.id]})) == ["Organiser", "Ana"]
    assert await club.refusal("organisers", {"add": ["Ben"]}, ben) == (403, "not_organiser")
    await ana.post(f"{club.path}/start")
    assert len((await ana.post(f"{club.path}/extend", {"seconds": 60, "reason": "Rain."}))["extended"]) == 1
    assert team(await twice(club.organiser, path, {"hand_to": "Ana"})) == ["Ana", "Organiser"]
    assert team(await twice(ana, path, {"hand_to": "Eva", "remove": ["Ana", "Organiser"]})) == ["Eva"]
    assert (await eva.post(f"{club.path}/cancel"))["status"] == "cancelled"
    assert await club.audit_faults() == []


@pytest.mark.slow
async def test_format_1_refuses_each_tool_and_is_erased_as_before(server):
    club = await Club.open(server, "swiss", ["Ana", "Ben"])
    await club.order("start")
    for verb, body in {
        "time": {"player": "Ana", "seconds": 1},
        "disqualify": {"player": "Ana", "reason": "No."},
        "forfeit": {"player": "Ana"},
        "describe": {"description": "No."},
        "organisers": {"add": ["Ana"]},
    }.items():
        assert await club.refusal(verb, body) == (422, "not_in_format")
    assert (await club.organiser.get(f"{club.path}/me"))["may"] == ["remove", "extend", "cancel"]
    assert await foretold(club.organiser) == ("unattended", None, "erased", False)
    seq = (await club.view())["seq"]
    await erase(server, club.organiser)
    view = await club.view()
    assert (view["name"], view["seq"], await texts(server)) == ("(erased)", seq, set())


@pytest.mark.slow
async def test_the_first_co_organiser_takes_over_and_then_an_arbiter_chooses(server):
    eva, fil, gil = await members(server, "Eva", "Fil", "Gil")
    club = await Club.open(server, "swiss", ["Ana", "Ben"], description="Hi", co_organisers=["Eva", "Fil"])
    arbiter = await appoint(server, "Arbiter")
    await fil.post(f"{club.path}/describe", {"description": "Welcome"})
    assert await foretold(club.organiser) == ("taken_over", "Eva", "kept", True)
    assert await foretold(fil) == ("unchanged", None, "kept", False)
    await erase(server, club.organiser)
    assert team(await club.view()) == ["Eva", "Fil"]
    await erase(server, fil)
    assert team(await eva.post(f"{club.path}/start")) == ["Eva"]
    assert await foretold(eva) == ("unattended", None, None, True)
    assert await club.refusal("organisers", {"hand_to": "Gil"}, arbiter) == (403, "not_organiser")

    await erase(server, eva)
    assert await club.refusal("organisers", {"hand_to": "Gil"}, gil) == (403, "not_organiser")
    assert (await arbiter.get(f"{club.path}/me"))["may"] == ["replace_organiser"]
    view = await twice(arbiter, f"{club.path}/organisers", {"hand_to": "Gil"})
    assert (team(view), view["name"], view["description"]) == (["Gil"], "Printempo", "Welcome")
    assert await club.refusal("organisers", {"hand_to": "Ana"}, arbiter) == (403, "not_organiser")
    assert await club.audit_faults() == []
    await server.app[Tournaments].submit(club.id, Appoint(None, club.players[0].id, (), gil.id))
    [fault] = await club.audit_faults()
    assert "whoever chose this organiser was an arbiter" in fault


@pytest.mark.parametrize(
    ("names", "starts", "fate", "status", "name"),
    [
        ([], later(START, DAY), "cancelled", "cancelled", "(erased)"),
        (["Ana"], None, "cancelled", "cancelled", "Printempo"),
        (["Ana"], later(START, DAY), "unattended", "open", "Printempo"),
    ],
)
@pytest.mark.slow
async def test_one_that_has_not_started_goes_as_foretold(server, names, starts, fate, status, name):
    club = await Club.open(server, "swiss", names, format=2, starts=starts)
    assert await foretold(club.organiser) == (fate, None, "kept" if names else "erased", True)
    await erase(server, club.organiser)
    view = await club.view()
    assert (view["status"], view["name"]) == (status, name)


async def test_the_name_outlasts_a_founder_who_had_left(server):
    club = await Club.open(server, "swiss", ["Ana"], format=2)
    await club.order("organisers", {"hand_to": "Ana", "remove": ["Organiser"]})
    assert await foretold(club.organiser) == ("unchanged", None, "kept", False)
    await erase(server, club.organiser)
    assert (await club.view())["name"] == "Printempo"


@pytest.mark.slow
async def test_each_text_can_be_reported_and_removed_also_once_it_is_nobodys(server):
    club = await Club.open(server, "swiss", ["Ana", "Ben"], description="Fools")
    ana, mira = club.players[0], await appoint_moderator(server, "Mira")
    about = {"about": "tournament", "tournament": club.id, "comment": "Rude."}
    await club.order("start")
    for entrant in {}, {"entrant": "Ben"}:
        assert (await ana.send("POST", "/reports", about | {"part": "reason"} | entrant)).status == 404
    await club.order("disqualify", {"player": "Ben", "reason": "A fool"})
    await ana.post("/reports", about | {"part": "reason", "entrant": "Ben"})
    await ana.post("/reports", about | {"part": "description"})
    await club.order("describe", {"description": "Worse fools"})
    assert [it["text"] for it in (await mira.get("/reports"))["reports"]] == ["A fool", "Fools"]
    await mira.post("/reports/1/close", REMOVAL)
    assert (await club.view())["entrants"][1]["reason"] == "(removed)"

    await ana.post("/reports", about | {"part": "description"})
    await erase(server, club.organiser)
    assert [(await ana.post("/reports", about))["id"] for _ in "12"] == [4, 4]
    queue = (await mira.get("/reports"))["reports"]
    assert [(it["text"], it["name"], it["player"]["name"]) for it in queue] == [
        (text, "(erased)", "(erased)") for text in ("Worse fools", "Printempo")
    ]
    for number in 3, 4, 4:
        await mira.post(f"/reports/{number}/close", REMOVAL)
    view = await club.view()
    assert (view["name"], view["description"], await texts(server)) == ("(removed)", "(removed)", {""})
    told = (await ana.get("/me/notices?kinds=all"))["notices"]
    assert sum(notice.get("act") == "report_acted" for notice in told) == 3
    assert (await mira.get("/moderation/log"))["entries"][0]["act"] == "report_closed"
