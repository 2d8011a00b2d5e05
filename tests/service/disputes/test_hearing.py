"""Answers, appeals, withdrawals and questions, in both formats."""

import asyncio

import pytest

from projections.follow import rebuild
from projections.models.disputes import MODEL
from tests.support.api import PASSWORD
from tests.support.commands import run_beside
from tests.support.disputes import appoint, dispute, surrendered
from tests.support.records import verdict_on

STANDS = {"outcome": "stands", "reason": "All is in order."}
THANKS = {"statement": "Thank you, agreed.", "appeal": False}
IN_BOTH_FORMATS = pytest.mark.parametrize("game_format", [1, 2])


async def statuses(arbiter, path):
    """On its page, and in the queue."""
    queued = (await arbiter.get("/disputes"))["disputes"]
    return (await arbiter.get(path))["status"], [each["status"] for each in queued]


@IN_BOTH_FORMATS
async def test_thanks_are_no_appeal_and_an_appeal_can_be_taken_back(server, game_format):
    first, second = [await appoint(server, name) for name in "AB"]
    table = await surrendered(server, format=game_format)
    (path, _), (ana, ben) = await dispute(table), table.players
    await first.post(f"{path}/ruling", STANDS)
    thanked = await ben.post(f"{path}/statements", THANKS)
    assert (await ben.post(f"{path}/statements", THANKS))["receipt"] == thanked["receipt"]
    assert await statuses(second, path) == ("ruled", [])
    assert (await ben.send("POST", f"{path}/withdraw")).refusal == (409, "nothing_to_withdraw")

    await ben.post(f"{path}/statements", {"statement": THANKS["statement"]})
    appealed = await ana.post(f"{path}/statements", {"statement": "Look again."})
    assert (appealed["may_appeal"], appealed["may_withdraw"]) == (False, True)
    assert [(await each.get("/me/duties"))["disputes"] for each in (first, second, ana)] == [0, 1, None]
    await ben.post(f"{path}/withdraw")
    assert await statuses(second, path) == ("appealed", ["appealed"])
    withdrawn = await ana.post(f"{path}/withdraw", {"statement": "Never mind."})
    assert await statuses(second, path) == ("ruled", [])
    roles = [each["role"] for each in withdrawn["statements"]]
    assert roles == ["statement", "statement", "appeal", "appeal", "withdrawal", "withdrawal"]

    record = await server.get(f"{table.path}/record")
    said = [each["event"]["data"] for each in record["events"] if each["event"]["type"] == "StatementAdded"]
    purposes = [None, "remark", None, None, "withdrawal", "withdrawal"] if game_format == 2 else [None] * 6
    assert [each.get("purpose") for each in said] == purposes
    assert verdict_on(record, keys=[]).sound


@IN_BOTH_FORMATS
async def test_a_withdrawn_dispute_leaves_the_queue_for_good_unless_it_is_brought_back(server, game_format):
    arbiter, table = await appoint(server, "Arbiter"), await surrendered(server, format=game_format)
    (path, _), (ana, ben) = await dispute(table), table.players
    await ben.post(f"{path}/statements", {"statement": "It was fair."})
    assert (await ben.send("POST", f"{path}/withdraw")).refusal == (409, "nothing_to_withdraw")
    withdrawn = await ana.post(f"{path}/withdraw")
    assert (await ana.post(f"{path}/withdraw"))["receipt"] == withdrawn["receipt"]
    assert (await arbiter.send("POST", f"{path}/ruling", STANDS)).refusal == (409, "dispute_withdrawn")

    await ana.post("/me/erase", {"password": PASSWORD})
    async with server.site.pool.acquire() as connection:
        await rebuild(connection, MODEL, lambda done, size: None)
    assert await statuses(arbiter, path) == ("withdrawn", [])
    assert not (await arbiter.get(path))["may_rule"]
    await ben.post(f"{path}/statements", {"statement": "I would like a ruling all the same."})
    assert await statuses(arbiter, path) == ("open", ["open"])


async def test_a_question_is_asked_once_reaches_the_parties_alone_and_is_no_event(server):
    arbiter, table = await appoint(server, "Arbiter"), await surrendered(server)
    path, _ = await dispute(table)
    question = {"question": "Where were <you>?\r\n"}
    await asyncio.gather(*(arbiter.post(f"{path}/questions", question) for _ in range(3)))
    read = await table.players[1].get(path)
    [asked] = read["questions"]
    assert (asked["after"], asked["arbiter"]["name"]) == (11, "Arbiter")
    assert (asked["question"]["text"], read["standing"]["seq"]) == ("Where were <you>?", 11)
    assert (await server.get(path))["questions"] is None
    for player in table.players:
        inbox = await player.get("/me/notices?kinds=all")
        assert [each["kind"] for each in inbox["notices"]].count("question_asked") == 1

    await table.players[0].post(f"{path}/statements", {"statement": "Away."})
    again = await arbiter.post(f"{path}/questions", question)
    assert [each["after"] for each in again["questions"]] == [11, 12]
    for _ in range(2):
        answered = await table.players[0].post(f"{path}/statements", {"statement": "Away."})
        assert [each["seq"] for each in answered["statements"]] == [11, 12, 13]
    await arbiter.post("/me/erase", {"password": PASSWORD})
    assert [each["question"]["erased"] for each in (await table.players[0].get(path))["questions"]] == [
        True
    ] * 2


async def test_questions_are_bounded_and_not_for_an_arbiter_who_played(server):
    arbiter, playing = [await appoint(server, name) for name in "AB"]
    path, _ = await dispute(await surrendered(server, players=[playing, await server.sign_up("C")]))

    def ask(who, text):
        return who.send("POST", f"{path}/questions", {"question": text})

    assert (await ask(playing, "Why?")).refusal == (403, "arbiter_played")
    assert (await ask(arbiter, " ")).refusal == (422, "bad_text")
    assert [(await ask(arbiter, f"Why {number}?")).status for number in range(21)] == [201] * 20 + [409]


async def test_the_same_words_are_new_after_a_reply_or_when_they_renew_a_dispute(server):
    table = await surrendered(server)
    (path, _), (ana, ben) = await dispute(table), table.players
    for player, text in [(ana, "Yes."), (ben, "Did you phone too?"), (ana, "Yes."), (ana, "Yes.")]:
        said = await player.post(f"{path}/statements", {"statement": text, "appeal": False})
    assert [each["seat"] for each in said["statements"]] == [0, 0, 1, 0]
    await ben.post(f"{path}/statements", {"statement": "I want a ruling."})
    await ana.post(f"{path}/withdraw")
    assert (await ben.post(f"{path}/statements", {"statement": "I want a ruling."}))["status"] == "open"


async def test_a_player_s_last_statement_is_kept_for_an_appeal_or_a_withdrawal(server):
    table = await surrendered(server)
    (path, _), ana = await dispute(table), table.players[0]
    for number in range(18):
        said = await ana.post(f"{path}/statements", {**THANKS, "statement": str(number)})
    assert (said["may_state"], said["may_withdraw"]) == (False, True)
    assert (await ana.send("POST", f"{path}/statements", THANKS)).refusal == (409, "too_many_statements")
    assert (await ana.post(f"{path}/withdraw"))["status"] == "withdrawn"


async def test_an_arbiter_who_has_ruled_asks_no_more(server):
    arbiter, table = await appoint(server, "Arbiter"), await surrendered(server)
    path, _ = await dispute(table)
    assert not (await arbiter.post(f"{path}/ruling", STANDS))["may_ask"]
    answer = await arbiter.send("POST", f"{path}/questions", {"question": "Is that clear?"})
    assert answer.refusal == (409, "already_ruled")


@IN_BOTH_FORMATS
async def test_a_withdrawn_dispute_never_leaves_a_tournament_provisional(server, tmp_path, game_format):
    ana, ben = [await server.sign_up(name) for name in ("Ana", "Ben")]
    terms = {"name": "Cup", "ruleset": "vortludo", "system": "round-robin", "format": game_format}
    cup = f"/tournaments/{(await ana.post('/tournaments', terms))['id']}"
    for player, verb in [(ana, "join"), (ben, "join"), (ana, "start")]:
        await player.post(f"{cup}/{verb}")

    async def only_table():
        return (await server.get(cup))["rounds"][0]["tables"][0]

    game = f"/games/{(await only_table())['game']}"
    await ana.post(f"{game}/actions", {"type": "surrender"})
    opened = await ana.post(f"{game}/disputes", {"kind": "score", "statement": "No."})
    answer = await ana.send("POST", f"{game}/disputes/1/withdraw")
    if game_format == 1:
        assert (opened["may_withdraw"], answer.refusal) == (False, (422, "not_in_format"))
        return
    assert not (await only_table())["disputed"]
    assert (await run_beside("audit", server.url, "--state", tmp_path / "state")).exit_code == 0
    await ben.post(f"{game}/disputes/1/statements", THANKS)
    assert not (await only_table())["disputed"]
    await ben.post(f"{game}/disputes/1/statements", {"statement": "I want a ruling."})
    assert (await only_table())["disputed"]
