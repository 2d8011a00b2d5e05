"""Asking for a word over HTTP: who sees it, who may answer, and where an allowed word then counts."""

import asyncio
import json

import pytest

from events.instant import HOUR
from games.arbiters import Grant, Revoke
from games.commands import AllowWord
from service.disputes.feature import Arbitration
from tests.support.api import PASSWORD, Table, start_game
from tests.support.bots import my_turn
from tests.support.commands import audited
from tests.support.deals import ENTROPY, dealt_game, fix_secret
from tests.support.disputes import dispute
from tests.support.feeds import feed_of
from tests.support.gifts import arbiter_of, paired
from tests.support.notices import items, require_same_after_rebuild, told
from tests.support.records import verdict_on
from tests.support.signing import forge, start_signed_game
from tests.support.tournaments import Club, members
from tests.support.word_requests import answer, ask, requests_seen

BOT_SECOND = 4  # The deal in which the player starts against a bot.
DEAL = 10  # The first seat starts, holding ? I O R S Ĉ A.


@pytest.fixture
async def people(server):
    return await members(server, "Ana", "Bo", "Cem")


@pytest.fixture
async def table(server, people):
    return await dealt_game(server, "vortludo", people[:2], DEAL, format=2)


async def word_news(feed):
    while (line := json.loads(await asyncio.wait_for(feed.content.readline(), 30)))["type"] != "word_request":
        pass
    return line["request"]["word"], line["request"].get("declined_by")


async def test_a_refused_word_is_asked_for_allowed_and_then_counts_everywhere(server, people, table):
    ana, bo, _ = people
    play = {"type": "place", "turn": 1, "at": "8H", "word": "cxsraio"}
    assert (await table.send(0, play)).refusal == (422, "not_in_dictionary")
    before = await table.view()

    asked = (await ask(ana, table, " cxsraio ")).ok()
    assert (asked["left"], asked["allowers"], await table.view()) == (9, ["opponent"], before)
    assert (await ana.send("POST", f"{table.path}/preview", play)).refusal == (422, "not_in_dictionary")
    allowed = (await answer(bo, table, "ĉsraio")).ok()
    [event] = [entry["event"] for entry in allowed["events"]]
    assert (event["type"], event["data"]) == (
        "WordAllowed",
        {"word": "ĈSRAIO", "by": bo.id, "role": "opponent"},
    )
    assert (allowed["game"]["allowed_words"], allowed["game"]["deadline"]) == (["ĈSRAIO"], before["deadline"])

    look_up = "/dictionaries/eo/words/chsraio"
    assert (await server.get(look_up))["valid"] is False
    in_game = await server.get(f"{look_up}?game={table.id}")
    assert in_game == {"word": "ĉsraio", "valid": True, "gloss": None, "allowed": True}
    assert (await ana.post(f"{table.path}/preview", play))["words"][0]["word"] == "ĈSRAIO"
    (await table.send(0, play)).ok()
    await table.surrender(1)

    verdict = verdict_on(await server.get(f"{table.path}/record"), keys=[])
    assert (verdict.sound, verdict.allowed_words) == (True, ("ĈSRAIO",))
    [word] = (await dispute(table, "word", seat=1))[1]["evidence"]["words"]
    assert (word["word"], word["valid"], word["allowed"]) == ("ĈSRAIO", True, True)
    [rescored] = (await dispute(table, "score"))[1]["evidence"]["plays"]
    assert rescored["agrees"]
    assert await told(bo) == ["Ana has asked for the word ĈSRAIO in your game of Vortludo."]
    assert await told(ana) == ["Bo has allowed the word ĈSRAIO in your game of Vortludo."]
    await require_same_after_rebuild(server)


async def test_what_cannot_be_asked_for(server, people, table, clock):
    ana, _, cem = people
    for asker, word, refusal in [
        (cem, "zzz", (403, "not_seated")),
        (ana, "Domo", (422, "already_a_word")),
        (ana, "z", (422, "out_of_range")),
        (ana, "", (422, "out_of_range")),
        (ana, "z" * 17, (422, "out_of_range")),
        (ana, "qq", (422, "not_a_letter")),
        (ana, "<b>", (422, "not_a_letter")),
        (ana, "zz?", (422, "blank_needs_letter")),
    ]:
        assert (await ask(asker, table, word)).refusal == refusal
    old, triangles = [
        await start_game(server, rules, players=people[:2], format=number)
        for rules, number in [("vortludo", 1), ("triwordz", 2)]
    ]
    for game, code in (old, "not_in_format"), (triangles, "no_words_to_ask"):
        assert (
            (await ask(ana, game, "zzz")).refusal == (await answer(ana, game, "zzz")).refusal == (422, code)
        )
        assert await ana.get(f"{game.path}/words") == {
            "allowed": [],
            "requests": [],
            "left": 0,
            "allowers": [],
        }
    clock.advance(48 * HOUR)
    assert (await ask(ana, table, "zzz")).status == 409
    assert await server.site.pool.fetchval("SELECT count(*) FROM word_requests") == 0


async def test_a_player_has_ten_requests_and_a_repeat_is_none(people, table):
    ana, bo, _ = people
    answers = await asyncio.gather(*(ask(ana, table, f"zz{letter}") for letter in "abcdefghijkl"))
    assert sorted(each.status for each in answers) == [200] * 10 + [422] * 2
    assert (await ask(ana, table, "zzz")).refusal == (422, "too_many_words")
    again = (await requests_seen(ana, table))[0][0]
    assert ((await ask(ana, table, again)).ok()["left"], len(await items(bo))) == (0, 10)
    assert (await ask(bo, table, "zzz")).ok()["left"] == 9


async def test_only_players_and_arbiters_see_a_request_and_only_the_other_side_answers(server, people, table):
    ana, bo, cem = people
    arbiter = await arbiter_of(server)
    assert (await ask(ana, table, "zzz")).ok()["allowers"] == ["opponent", "arbiter"]
    seen = [await requests_seen(each, table) for each in (ana, bo, arbiter, cem, server)]
    assert seen == [[("ZZZ", "waiting", may)] for may in (False, True, True)] + [[], []]
    for verb in "allow", "decline":
        assert (await answer(ana, table, "zzz", verb)).refusal == (403, "own_request")
        assert (await answer(cem, table, "zzz", verb)).refusal == (403, "cannot_allow_word")
        assert (await answer(bo, table, "zzb", verb)).refusal == (409, "not_asked")

    for _ in range(2):
        (await answer(bo, table, "zzz", "decline")).ok()
    seen = [await requests_seen(each, table) for each in (ana, bo, arbiter)]
    assert seen == [[("ZZZ", "declined", may)] for may in (False, False, True)]
    first = (await answer(arbiter, table, "zzz")).ok()
    assert (await answer(bo, table, "zzz")).refusal == (409, "already_allowed")
    await server.app[Arbitration].arbiters.change(Revoke(arbiter.id))
    await ask(ana, table, "zzb")
    await table.surrender(0)
    assert (await answer(arbiter, table, "ZZZ")).ok()["receipt"] == first["receipt"]
    assert (await answer(bo, table, "zzb")).refusal == (409, "game_over")
    assert await requests_seen(bo, table) == [("ZZB", "lapsed", False), ("ZZZ", "allowed", False)]
    assert await items(ana) == ["word_declined", "word_allowed"]
    assert [each["role"] for each in (await server.get(f"{table.path}/words"))["allowed"]] == ["arbiter"]


async def test_an_allowance_is_signed_like_any_act_of_a_seat(server, people):
    ana, bo, _ = people
    table = await start_signed_game(server, players=people[:2], locked=(1,))
    for word in "zzŭ", "zzb":
        await ask(ana, table, word)
    assert (await answer(bo, table, "zzux")).refusal == (403, "seat_locked")
    signed = table.keys[1].signed(await table.view(), bo.id, {"type": "allow", "word": "ZZŬ"})
    assert (await answer(bo, table, "zzb", signed=signed)).refusal == (422, "bad_signature")
    twice = await asyncio.gather(*(answer(bo, table, "zzux", signed=signed) for _ in range(2)))
    assert len({each.ok()["receipt"] for each in twice}) == 1
    verdict = verdict_on(await server.get(f"{table.path}/record"), keys=[])
    assert [[use.seqs for use in uses] for uses in verdict.signers] == [[(2,)], [(3, 8)]]
    assert [key["count"] for key in (await server.get("/players/Bo/keys"))["keys"]] == [2]


async def test_in_a_tournament_an_arbiter_answers_and_the_audit_checks_their_office(server, tmp_path):
    club, table = await paired(server)
    (asker, opponent), arbiter = table.players, await arbiter_of(server)
    for word in "zza", "zzb", "zzc":
        assert (await ask(asker, table, word)).ok()["allowers"] == ["arbiter"]
    for other in opponent, club.organiser:
        assert (await answer(other, table, "zza")).refusal == (403, "arbiter_needed")
    assert (await arbiter.get("/me/duties"))["words"] == 3
    assert await items(arbiter) == ["word_for_arbiter"] * 3
    (await answer(arbiter, table, "zza")).ok()
    (await answer(arbiter, table, "zzb", "decline")).ok()
    assert [each["word"] for each in (await arbiter.get("/word-requests"))["waiting"]] == ["ZZC"]
    assert (await items(opponent))[-1] == "word_allowed"

    await server.app[Arbitration].arbiters.change(Revoke(arbiter.id))
    assert (await answer(arbiter, table, "zzc")).refusal == (403, "arbiter_needed")
    status, said = await audited(server, tmp_path)
    assert status == 0, said
    await forge(server.site, table.id, AllowWord("ZZC", arbiter.id, "arbiter"))
    status, said = await audited(server, tmp_path)
    assert (status, "whoever allowed this word was an arbiter at the time" in said) == (1, True)


async def test_an_arbiter_who_plays_in_the_tournament_has_no_say_in_a_rivals_game(server, tmp_path):
    club = await Club.open(server, "round-robin", ["Ana", "Bo", "Cem"], format=2, together=True)
    rival = club.players[2]
    await server.app[Arbitration].arbiters.change(Grant(rival.id))
    await club.order("start")
    await club.hurry()
    [table] = [each for each in await club.running() if rival not in each.players]
    assert (await ask(table.players[0], table, "zza")).ok()["allowers"] == []
    assert (await requests_seen(rival, table), (await rival.get("/word-requests"))["waiting"]) == ([], [])
    assert "word_for_arbiter" not in await items(rival)
    assert (await answer(rival, table, "zza")).refusal == (403, "arbiter_needed")
    await forge(server.site, table.id, AllowWord("ZZA", rival.id, "arbiter"))
    status, said = await audited(server, tmp_path)
    assert (status, "is an entrant of the game's tournament" in said) == (1, True)


async def test_a_no_is_not_the_answer_to_ones_own_request_and_an_arbiters_leaves_the_opponents_say(
    server, people, table
):
    ana, bo, _ = people
    await ask(ana, table, "zza")
    await answer(await arbiter_of(server), table, "zza", "decline")
    assert await requests_seen(bo, table) == [("ZZA", "declined", True)]
    await ask(ana, table, "zzb")
    await answer(bo, table, "zzb", "decline")
    asked = (await ask(bo, table, "zzb")).ok()["requests"]
    assert {it["by"]["name"]: (it["status"], it["may_allow"]) for it in asked if it["word"] == "ZZB"} == {
        "Ana": ("declined", True),
        "Bo": ("waiting", False),
    }


async def test_arbiters_see_the_words_that_most_players_have_asked_for(server, people):
    ana, bo, cem = people
    arbiter = await arbiter_of(server)
    pairs = [[ana, bo], [ana, bo], [ana, bo], [cem, arbiter]]
    tables = [await start_game(server, players=pair, format=2) for pair in pairs]
    for table in tables[:3]:
        await ask(ana, table, "zza")
    for player, table in (bo, tables[0]), (cem, tables[3]):
        await ask(player, table, "zzb")
    await answer(ana, tables[0], "zzb")
    await tables[1].surrender(0)
    desk = await arbiter.get("/word-requests")
    counts = [[each[name] for name in ("word", "players", "games", "allowed")] for each in desk["most_asked"]]
    assert counts == [["zzb", 2, 2, 1], ["zza", 1, 3, 0]]
    assert {each["game"]["id"] for each in desk["waiting"]} == {tables[0].id, tables[2].id}
    assert ((await arbiter.get("/me/duties"))["words"], (await ana.get("/me/duties"))["words"]) == (0, None)


async def test_a_feed_tells_both_players_of_a_request_and_of_a_no_also_after_a_break(people, table):
    ana, bo, _ = people
    async with feed_of(ana) as anas, feed_of(bo) as bos:
        await ask(ana, table, "zza")
        assert await word_news(bos) == await word_news(anas) == ("ZZA", [])
        await answer(bo, table, "zza", "decline")
        assert await word_news(bos) == await word_news(anas) == ("ZZA", ["opponent"])
    await ask(ana, table, "zzb")
    async with feed_of(bo) as bos:
        assert [await word_news(bos) for _ in "ab"] == [("ZZA", ["opponent"]), ("ZZB", [])]


async def test_a_blocked_players_request_does_not_reach_the_blocker(people, table):
    ana, bo, _ = people
    await bo.post("/me/blocks/Ana")
    (await ask(ana, table, "zza")).ok()
    assert (await requests_seen(bo, table), await items(bo)) == ([], [])


async def test_requests_and_noes_are_exported_and_erased_but_an_allowed_word_stays(server):
    ana, bo = await server.sign_up("Ana"), await server.sign_up("Bo")
    table = await start_game(server, players=[ana, bo], format=2)
    for asker, word in (ana, "zza"), (bo, "zzb"):
        await ask(asker, table, word)
    await answer(bo, table, "zza")
    await answer(ana, table, "zzb", "decline")
    export = await ana.get("/me/export")
    assert [[each["word"] for each in export[name]] for name in ("words_asked", "words_declined")] == [
        ["ZZA"],
        ["ZZB"],
    ]
    await ana.post("/me/erase", {"password": PASSWORD})
    words = await bo.get(f"{table.path}/words")
    assert [(each["word"], each["declined_by"]) for each in words["requests"]] == [("ZZB", [])]
    assert [each["word"] for each in words["allowed"]] == ["ZZA"]


async def test_a_bot_plays_an_allowed_word_and_the_analysis_offers_it_from_then_on(server, people):
    ana, arbiter = people[0], await arbiter_of(server)
    fix_secret(server, BOT_SECOND)
    created = await ana.post("/games", {"ruleset": "vortludo", "bots": [5], "format": 2})
    table = Table(created["id"], [ana, ana])
    view = await ana.post(f"{table.path}/join", {"entropy": ENTROPY})
    bots, own = ["".join(rack) for rack in (await server.site.games.current(table.id)).state.racks]
    assert (view["to_move"], "?" in bots + own) == (1, False)

    assert (await ask(ana, table, bots)).ok()["allowers"] == ["arbiter"]
    (await answer(arbiter, table, bots)).ok()
    await table.act(type="pass")
    await my_turn(ana, table.path)
    await ask(ana, table, own)
    (await answer(arbiter, table, own)).ok()
    await table.surrender(1)
    assert (await ana.get(f"{table.path}/turns"))["turns"][1]["play"]["words"][0]["word"] == bots
    passed, played = (await ana.get(f"{table.path}/analysis"))["turns"]
    assert own not in [play["word"] for play in passed["best"]]
    assert (played["best"][0]["word"], played["best"][0]["unattested"]) == (bots, [])
