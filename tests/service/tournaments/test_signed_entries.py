"""Signed entries and withdrawals, and the locks that a tournament hands to its games."""

import pytest

from tests.support.records import codes, hashed, nth, verdict_on
from tests.support.signing import Key, SignedTable
from tests.support.tournaments import Club, members

WITHDRAW = {"type": "withdraw"}


@pytest.fixture
async def club(server):
    club = await Club.open(server, "round-robin", [], format=2)
    club.players, club.keys = await members(server, "Ana", "Bo"), [Key(), Key()]
    return club


async def enter(club, who, *, locked):
    body = club.keys[who].joining(await club.view(), club.players[who].id, locked=locked)
    return body, await club.players[who].post(f"{club.path}/join", body)


async def withdraw(club, who, key):
    body = {"signed": key.signed(await club.view(), club.players[who].id, WITHDRAW)} if key else None
    return await club.players[who].send("POST", f"{club.path}/withdraw", body)


async def started(club):
    """Ana's entry is locked, and Bo's is not."""
    await enter(club, 0, locked=True)
    await enter(club, 1, locked=False)
    await club.order("start")
    [table] = await club.running()
    keys = [club.keys[club.players.index(player)] for player in table.players]
    return SignedTable(table.id, table.players, keys), table.players.index(club.players[0])


async def test_a_locked_entry_locks_its_seats_from_the_start(server, club):
    table, seat = await started(club)
    view, record = await club.view(), await server.get(f"{club.path}/record")
    assert (view["format"], record["format"], view["head"]) == (2, 2, hashed(record["events"][-1]["event"]))
    assert [entrant.get("locked_to") for entrant in view["entrants"]] == [club.keys[0].public, None]
    verdict = verdict_on(record, keys=[])
    assert {player: uses[0].key for player, uses in zip(verdict.players, verdict.signers, strict=True)} == {
        player.id: key.public for player, key in zip(club.players, club.keys, strict=True)
    }
    assert (await table.send(seat, {"type": "surrender"})).refusal == (403, "seat_locked")
    await table.surrender(seat)
    record = await server.get(f"{table.path}/record")
    assert nth(record["events"], "PlayerJoined", seat)["event"]["data"]["key"] == club.keys[0].public
    verdict = verdict_on(record, keys=[])
    assert (verdict.sound, verdict.format, "entry_locks" in codes(verdict.unchecked)) == (True, 2, True)
    assert [len(uses) for uses in verdict.signers] == [int(each == seat) for each in (0, 1)]


async def test_a_locked_entrant_must_sign_a_withdrawal_and_the_server_surrenders_nothing(club):
    table, _ = await started(club)
    for key in None, Key():
        assert (await withdraw(club, 0, key)).refusal == (403, "seat_locked")
    (await withdraw(club, 0, club.keys[0])).ok()
    await club.hurry()
    assert (await table.view())["status"] == "playing"
    (await withdraw(club, 1, None)).ok()
    assert (await table.view())["result"]["winners"] == [table.players.index(club.players[0])]


async def test_the_latest_entry_governs_and_an_old_one_is_not_carried_out_again(club):
    body, first = await enter(club, 0, locked=True)
    (await withdraw(club, 0, club.keys[0])).ok()
    again = await club.players[0].post(f"{club.path}/join", body)
    assert (again["receipt"], again["entrants"]) == (first["receipt"], [])
    await club.players[0].post(f"{club.path}/join", {})
    assert (await withdraw(club, 0, None)).ok()["entrants"] == []


async def test_an_entry_need_not_be_signed_over_the_head(club):
    body = club.keys[1].joining(await club.view(), club.players[1].id)
    await enter(club, 0, locked=False)
    assert len((await club.players[1].post(f"{club.path}/join", body))["entrants"]) == 2


async def test_a_tournament_of_format_1_refuses_a_signature(server):
    club, [ana] = await Club.open(server, "swiss", []), await members(server, "Ana")
    answer = await ana.send("POST", f"{club.path}/join", Key().joining(await club.view(), ana.id))
    assert answer.refusal == (422, "not_in_format")


@pytest.mark.parametrize("data", [b'{"singed": {}}', b"null", b"\xff"])
@pytest.mark.parametrize(("terms", "status", "entrants"), [({}, 200, 0), ({"format": 2}, 400, 1)])
async def test_only_format_1_ignores_the_body_of_a_withdrawal(server, data, terms, status, entrants):
    club = await Club.open(server, "swiss", ["Ana"], **terms)
    answer = await club.players[0].send("POST", f"{club.path}/withdraw", data=data)
    assert (answer.status, len((await club.view())["entrants"])) == (status, entrants)
