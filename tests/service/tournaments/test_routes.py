import asyncio
import csv
import io
import json

import pytest

from events.instant import DAY, HOUR, later
from games.tournament.commands import StartRound
from games.tournament.decide import decide
from service.limits import Quota
from service.tournaments.pairing import LARGEST_IN_THREAD, RoundDecider
from tests.support.api import eventually
from tests.support.disputes import dispute
from tests.support.records import hashed
from tests.support.servers import START
from tests.support.tournaments import Club, OnPaper, members

TERMS = {"name": "Printempo", "ruleset": "vortludo", "system": "swiss"}


async def refusal(player, path, body=None):
    return (await player.send("POST", path, body)).refusal


async def test_an_invitation_or_a_start_time_sent_again_is_stored_and_told_once(server):
    organiser, ana, ben, _ = await members(server, "Organiser", "Ana", "Ben", "Cy")
    made = await organiser.post("/tournaments", {**TERMS, "invited": ["Ana"]})
    path = f"/tournaments/{made['id']}"

    async def receipt(verb, **body):
        return (await organiser.post(f"{path}/{verb}", body))["receipt"]

    async def told(player):
        return len((await player.get("/me/notices"))["notices"])

    assert await receipt("invite", invited=["Ana"]) == made["receipt"]
    assert await receipt("schedule", starts=None) == made["receipt"]
    invited = await receipt("invite", invited=["Ana", "Ben"])
    scheduled = await receipt("schedule", starts=later(START, DAY))
    await receipt("invite", invited=["Cy"])
    assert await receipt("invite", invited=["Ben", "Ana"]) == invited
    assert await receipt("schedule", starts=later(START, DAY)) == scheduled
    assert ((await server.get(path))["seq"], await told(ana), await told(ben)) == (4, 1, 1)
    await ana.post(f"{path}/join")
    await ana.post(f"{path}/withdraw")
    await receipt("invite", invited=["Ana", "Ben"])
    assert (await told(ana), await told(ben)) == (2, 1)


async def test_nobody_can_lengthen_a_tournament_or_its_games_without_end(server, monkeypatch):
    monkeypatch.setattr("service.tournaments.commands.EVENTS", Quota("events", 5))
    monkeypatch.setattr("service.tournaments.extensions.EVENTS", Quota("events", 8))
    club = await Club.open(server, "swiss", ["Ana", "Ben", "Cy"])  # 4 events
    await club.players[2].post(f"{club.path}/withdraw")
    await club.players[0].post(f"{club.path}/join")  # a retry
    for sender, verb, body in [
        (club.players[2], "join", None),
        (club.organiser, "invite", {"invited": ["Cy"]}),
        (club.organiser, "schedule", {"starts": later(START, DAY)}),
    ]:
        assert await refusal(sender, f"{club.path}/{verb}", body) == (429, "too_many")
    await club.order("start")  # Its one game has 7 events.
    longer = {"seconds": 1, "reason": "Fog."}
    await club.order("extend", longer)
    assert await refusal(club.organiser, f"{club.path}/extend", longer) == (429, "too_many")


async def test_an_invitational_from_its_creation_to_its_start_time(server, clock):
    organiser, ana, ben, stranger = await members(server, "Organiser", "Ana", "Ben", "Stranger")
    made = await organiser.post("/tournaments", {**TERMS, "name": " C\u0302u  <b> ", "invited": ["ana"]})
    path = f"/tournaments/{made['id']}"
    assert (made["name"], made["status"], made["rounds"], made["standings"]) == ("Ĉu <b>", "open", [], [])
    [first] = (await server.get(f"{path}/record"))["events"]
    assert (hashed(first["event"]), "<b>" in json.dumps(first)) == (made["created"], False)
    assert await refusal(ben, f"{path}/join") == (403, "guests_only")
    await organiser.post(f"{path}/invite", {"invited": ["Ben", "Stranger"]})
    await organiser.post(f"{path}/remove", {"player": "Stranger"})
    assert await refusal(stranger, f"{path}/join") == (403, "guests_only")
    joined = await ana.post(f"{path}/join", {"entropy": "AB" * 32})
    assert (await ana.post(f"{path}/join"))["receipt"] == joined["receipt"]
    assert await refusal(organiser, f"{path}/start") == (409, "too_few_entrants")
    assert await refusal(ana, f"{path}/start") == (403, "not_organiser")
    await ben.post(f"{path}/join")
    scheduled = await organiser.post(f"{path}/schedule", {"starts": "2026-03-01T13:00:00+02:00"})
    assert scheduled["starts"] == later(START, HOUR)

    async def rounds():
        return (await server.get(path))["rounds"]

    clock.advance(HOUR)
    [played] = await eventually(rounds, 10)
    game = await server.get(f"/games/{played['games'][0]}")
    assert (game["status"], game["rated"], game["tournament"]["stream"]) == ("playing", True, made["id"])
    assert played["tables"][0]["deadline"] == game["deadline"]
    assert await refusal(organiser, f"{path}/join") == (409, "entries_closed")


async def test_bad_terms_are_refused_and_store_nothing(server):
    [organiser] = await members(server, "Organiser")
    for terms, expected in [
        ({"system": "knockout"}, (400, "bad_body")),
        ({"starts": "2026-03-02T10:00:00"}, (400, "bad_body")),
        ({"starts": "2026-02-02T10:00:00Z"}, (422, "bad_start_time")),
        ({"starts": "9999-12-31T23:59:59-10:00"}, (422, "bad_start_time")),
        ({"name": " "}, (422, "bad_title")),
        ({"name": "a\x1b[2J"}, (422, "bad_title")),
        ({"rounds": 0}, (422, "out_of_range")),
        ({"move_seconds": 10**30}, (422, "out_of_range")),
        ({"together": True}, (422, "cannot_start_together")),
        ({"options": {"a": "b"}}, (422, "bad_option")),
        ({"ruleset": "chess"}, (422, "unknown_ruleset")),
        ({"invited": ["Nobody"]}, (422, "unknown_player")),
    ]:
        assert await refusal(organiser, "/tournaments", TERMS | terms) == expected, terms
    assert await server.site.pool.fetchval("SELECT (SELECT count(*) FROM texts) + count(*) FROM events") == 0
    assert await refusal(organiser, "/tournaments/nothing/join") == (404, "not_found")


async def test_creating_twice_with_one_key_and_listing(server):
    organiser, ana = await members(server, "Organiser", "Ana")
    key = {"Idempotency-Key": "k"}
    first, again = [await organiser.post("/tournaments", TERMS, headers=key) for _ in range(2)]
    assert first == again
    renamed = await organiser.send("POST", "/tournaments", {**TERMS, "name": "Somero"}, headers=key)
    assert renamed.refusal == (422, "idempotency_key_reused")
    second = await ana.post("/tournaments", TERMS)
    await ana.post(f"/tournaments/{second['id']}/cancel")

    async def ids(query):
        return [found["id"] for found in (await server.get(f"/tournaments?{query}"))["tournaments"]]

    assert await ids("") == [second["id"], first["id"]]
    assert await ids("status=open") == await ids("player=organiser") == [first["id"]]
    assert await ids(f"after={(await server.get('/tournaments?limit=1'))['next']}") == [first["id"]]


async def test_a_players_list_says_what_part_they_have(server):
    organiser, guest = await members(server, "Organiser", "Guest")
    path = f"/tournaments/{(await organiser.post('/tournaments', {**TERMS, 'invited': ['Guest']}))['id']}"

    async def parts(query="player=Guest"):
        return [found["part"] for found in (await server.get(f"/tournaments?{query}"))["tournaments"]]

    assert (await parts(), await parts("player=Organiser"), await parts("")) == (["invited"], [None], [None])
    await guest.post(f"{path}/join")
    assert await parts() == ["active"]
    await guest.post(f"{path}/withdraw")
    assert await parts() == [None]
    for player in (guest, organiser):
        await player.post(f"{path}/join")
    await organiser.post(f"{path}/start")
    await organiser.post(f"{path}/remove", {"player": "Guest"})
    assert await parts() == ["removed"]


async def test_all_rounds_together_with_extensions_a_removal_and_a_cancellation(server):
    club = await Club.open(server, "round-robin", ["Ana", "Ben", "Cai"], together=True, ruleset="triwordz")
    started = await club.order("start")
    assert [len(played["games"]) for played in started["rounds"]] == [1, 1, 1]
    assert (await club.order("start"))["receipt"] == started["receipt"]
    one, *others = await club.running()
    await club.order("extend", {"seconds": HOUR, "reason": "Ill", "game": one.id})
    everyone = {"seconds": DAY, "reason": "Holiday"}
    moved = {done["game"]: done["deadline"] for done in (await club.order("extend", everyone))["extended"]}
    assert moved == {one.id: later(START, 73 * HOUR)} | {
        table.id: later(START, 72 * HOUR) for table in others
    }
    extend = f"{club.path}/extend"
    assert await refusal(club.players[0], extend, everyone) == (403, "not_organiser")
    assert await refusal(club.organiser, extend, everyone | {"game": "x"}) == (422, "not_in_tournament")

    await club.order("remove", {"player": club.players[0].id})
    assert (await club.order("cancel"))["status"] == "cancelled"
    assert len(await club.running()) == 3

    async def is_secret_open():
        await club.hurry()
        return "opened" in (await server.get(f"{club.path}/record"))["events"][0]

    await club.finish(others)
    assert not await is_secret_open()
    await club.finish([one])
    assert await is_secret_open()
    assert await refusal(club.organiser, extend, everyone) == (409, "nothing_to_extend")


async def test_an_extension_sent_again_with_its_key_reaches_each_game_once(server):
    club = await Club.open(server, "round-robin", ["Ana", "Ben", "Cai"], together=True, ruleset="triwordz")
    await club.order("start")
    one, *others = await club.running()

    def extend(key, **only):
        body = {"seconds": DAY, "reason": "Holiday", **only}
        return club.organiser.send("POST", f"{club.path}/extend", body, headers={"Idempotency-Key": key})

    async def deadlines():
        return [(await table.view())["deadline"] for table in (one, *others)]

    [early] = (await extend("k", game=one.id)).ok()["extended"]
    answers = [answer.ok() for answer in await asyncio.gather(*(extend("k") for _ in range(4)))]
    assert answers == [answers[0]] * 4
    assert early in answers[0]["extended"]
    assert await deadlines() == [later(START, 72 * HOUR)] * 3
    (await extend("another")).ok()
    assert await deadlines() == [later(START, 96 * HOUR)] * 3

    await one.surrender(0)
    assert (await extend("k", game=one.id)).refusal == (409, "nothing_to_extend")
    assert json.dumps(await server.get(f"{one.path}/extensions")).count("Holiday") == 2
    for key in "abcdef":
        refused, done = await asyncio.gather(extend(key, game=one.id), extend(key, game=others[0].id))
        assert (refused.status, done.status) == (409, 200)
    assert json.dumps(await server.get(f"{others[0].path}/extensions")).count("Holiday") == 8


async def test_the_csv_and_a_dispute_that_outlasts_its_window(server, clock):
    club = await Club.open(server, "swiss", ['Ĉiĉo, "la"', "=1+1"])
    await club.order("start")
    [table] = await club.running()
    await club.finish()
    await club.hurry()
    await dispute(table)
    clock.advance(15 * DAY)
    answer = await server.send("GET", f"{club.path}/standings.csv")
    rows = list(csv.DictReader(io.StringIO(answer.body.decode("utf-8-sig"))))
    assert [(row["player"], row["wins"], row["round 1"], row["provisional"]) for row in rows] == [
        ('Ĉiĉo, "la"', "1", "won v 2 (+0)", "yes"),
        ("'=1+1", "0", "lost v 1 (+0)", "yes"),
    ]


@pytest.mark.parametrize("known", [False, True])
async def test_a_tournament_is_shown_as_it_is_while_its_read_model_is_being_rebuilt(server, known):
    async with server.site.pool.acquire() as rebuilder, rebuilder.transaction():
        hold = "SELECT pg_advisory_xact_lock(hashtext('read model'), hashtext('tournaments'))"
        if not known:
            await rebuilder.execute(hold)
        club = await Club.open(server, "round-robin", ["Ana", "Ben", "Cai", "Dan"])
        await club.order("start")
        await rebuilder.execute(hold)
        await club.finish((await club.running())[:1])
        assert [row["wins"] for row in (await club.view())["standings"]] == [1, 0, 0, 0]


async def test_a_large_field_is_paired_the_same_in_a_process_of_its_own():
    state = OnPaper("swiss", map(str, range(LARGEST_IN_THREAD + 1))).start().state
    command = StartRound((), tuple(map(str, range(40))))
    decider, sent = RoundDecider(), []
    run = decider.workers.run
    decider.workers.run = lambda task: sent.append(task) or run(task)
    assert await decider.decide_round(state, command, START) == decide(state, command, START)
    assert len(sent) == 1
    assert decider.workers.is_empty
