import asyncio
import json
from asyncio import to_thread

import pytest
from aiohttp import web

from events.cosignatures import Cosigner, stamp_text
from events.instant import DAY
from events.notes import Note
from games.actions import PassAction
from service.client import account, stamps
from service.client.connection import Refused, Unanswered
from service.client.dispute import Plea
from service.clock import system_clock
from service.witness_client.address import WitnessAt
from tests.support.api import eventually
from tests.support.records import hashed
from tests.support.terminal import failing, refusing

pytestmark = pytest.mark.slow


@pytest.fixture
async def witness(start_witness):
    return await start_witness(clock=system_clock)


@pytest.fixture
async def server(start_server, witness):
    return await start_server(witnesses=(WitnessAt(witness.key, witness.prefix),))


def passing(table):
    return to_thread(table.act, PassAction(table.checked.game.turn))


async def time_out(server, clock, table):
    clock.advance(3 * DAY)
    await server.site.referee.call_time(table.id)


async def test_a_move_is_stamped_while_its_request_hangs_and_the_stamp_is_in_the_record(
    between, witness, ana, bo, monkeypatch
):
    monkeypatch.setattr(stamps, "HURRY_SECONDS", 0)
    table, _ = await ana.facing(bo)

    async def hold(path, body):
        await eventually(table.stamps)

    between.instead = hold
    await passing(table)
    head = (await to_thread(table.refresh)).head
    path, verdict = await to_thread(table.file_record)
    [stamp] = json.loads(path.read_text())["stamps"]
    assert verdict.sound
    assert head.seq in [each["seq"] for each in json.loads(path.read_text())["witnessed"]]
    assert stamp["of"]["action"] == {"type": "pass", "turn": table.checked.game.turn - 1}
    assert stamp["stamp"].startswith(f"vortejo stamp 1\nsha256:{hashed(stamp['of'])}\n\n")
    assert witness.key.cosigned_at(Note.parse(stamp["stamp"]))
    assert ana.heard(f"The witness {witness.key.name} has stamped your pass")


async def test_a_move_is_stamped_once_before_any_second_try(between, ana, bo):
    table, _ = await ana.facing(bo)
    held = []
    between.drops = lambda path, body: held.append(len(table.stamps())) or len(held) < 3
    await passing(table)
    assert held == [0, 1, 1]


async def test_a_refusal_is_stamped_unless_the_record_explains_it(between, ana, bo):
    table, other = await ana.facing(bo)
    await other.surrender(0)
    with pytest.raises(Refused, match="over"):
        await passing(table)
    assert table.stamps() == []

    table, _ = await ana.facing(bo)
    between.instead = refusing(409, "not_your_turn")
    with pytest.raises(Refused):
        await passing(table)
    assert len(table.stamps()) == 1


async def test_a_timeout_called_early_has_its_receipt_stamped_and_is_a_fault(server, clock, ana, bo):
    table, _ = await ana.facing(bo)
    await time_out(server, clock, table)
    checked = await to_thread(table.refresh)
    assert [stamp.of for stamp in table.stamps()] == [checked.record.receipt]
    _, verdict = await to_thread(table.file_record)
    assert verdict.fault.against_operator
    await to_thread((await ana.sit(table.id)).dispute, Plea("It was too early."))
    dispute = await bo.get(f"/games/{table.id}/disputes/1")
    assert (dispute["kind"], dispute["about"]) == ("timeout", verdict.fault.seq)


async def test_the_receipt_of_ones_own_move_is_stamped_if_it_is_dated_ahead(clock, ana, bo):
    table, _ = await ana.facing(bo)
    clock.advance(600)
    await passing(table)
    assert [stamp.of for stamp in table.stamps()] == [ana.saved.receipts(table.id)[-1]]


async def test_stamps_outlive_the_run_and_go_into_a_dispute(server, clock, between, ana, bo, impatient):
    table, _ = await ana.facing(bo)
    between.drops = lambda path, body: path.endswith("/actions")
    with pytest.raises(Unanswered):
        await passing(table)
    assert len(json.loads(table.save_latest().read_text())["stamps"]) == 1
    await time_out(server, clock, table)

    table = await ana.sit(table.id)
    assert ana.heard("never got through")
    assert (await to_thread(table.dispute, Plea("I passed in time.")))[1].stamps == 2  # move and receipt
    await to_thread(table.dispute, Plea("And I have more to say."))
    dispute = await bo.get(f"/games/{table.id}/disputes/1")
    [move] = [stamp for stamp in dispute["evidence"]["stamps"] if stamp["kind"] == "move"]
    assert len(dispute["statements"]) == 2
    assert (dispute["kind"], move["legal"], move["seconds_before_deadline"] > DAY) == ("timeout", True, True)


@pytest.mark.parametrize("status", [404, 429, 500, 502, 521])
async def test_after_a_restart_a_move_is_stamped_whatever_error_the_server_gives(
    between, ana, bo, status, impatient
):
    table, _ = await ana.facing(bo)
    between.reads = between.instead = failing(status)
    assert (
        await to_thread(account.resume, ana.connection, ana.saved, None, may_be_away=True)
    ).id == ana.player
    table = await ana.sit(table.id)
    with pytest.raises((Refused, Unanswered)):
        await passing(table)
    assert len(table.stamps()) == 1


async def test_a_bad_answer_of_a_witness_is_no_stamp(between, ana, bo, impatient):
    table, _ = await ana.facing(bo)
    liar, other_text = Cosigner.generate("liar.example"), stamp_text("0" * 64)
    ana.saved.witnesses.change(lambda known: [f"{liar.key} {between.url}/liar"])
    for answer in f"{other_text}\n{liar.line(other_text, system_clock())}", "x" * 100_000, "\x1b[2J":
        between.instead = lambda path, body, text=answer: asyncio.sleep(0, web.Response(text=text))
        with pytest.raises(Unanswered):
            await passing(table)
    assert table.stamps() == []
    assert len(ana.heard("No witness has stamped your pass")) == 3
