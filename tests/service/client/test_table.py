import asyncio
import json
from asyncio import to_thread

import pytest

from events.receipt import receipt_text
from games.actions import PassAction, PlaceAction, SurrenderAction, SwapAction
from games.refusals import Refusal
from service.client import account, connection
from service.client.connection import Connection, Refused, Unanswered
from service.client.record_keeper import BrokenPromise
from service.client.saved_files import SavedFiles
from service.client.table import LockedOut, create_game, create_signed_game
from service.errors import Unusable
from service.keys.key_file import read_key
from tests.support.damage import BACKDATED, damage
from tests.support.own_page import free_port
from tests.support.terminal import Device, failing, refusing

TERMS = {"ruleset": "vortludo"}


def always(path, body):
    return True


def never(path, body):
    return False


def without(field):
    return lambda path, body: json.dumps({k: v for k, v in json.loads(body).items() if k != field}).encode()


def swap_of(table):
    return SwapAction(table.checked.game.turn, table.checked.game.racks[1][:2])


@pytest.mark.parametrize("format_", [1, 2])
async def test_nothing_happens_twice_when_every_first_answer_is_lost(
    server, between, bo, tmp_path, monkeypatch, format_
):
    monkeypatch.setattr(connection, "FIRST_PAUSE_SECONDS", 0.01)
    lost = set()
    between.loses = lambda *request: request not in lost and not lost.add(request)
    ana = await Device.at(between.url, tmp_path)
    table = await ana.sit(
        await to_thread(create_game, ana.connection, ana.saved, TERMS | {"format": format_})
    )
    path = f"/games/{table.id}"
    if (await bo.post(f"{path}/join"))["to_move"] == 1:
        await bo.post(f"{path}/actions", {"type": "pass", "turn": 1})
    await to_thread(table.act, PassAction((await to_thread(table.refresh)).game.turn))
    await to_thread(table.refresh)
    await to_thread(table.act, SurrenderAction())

    assert len(lost) == 6  # signing in, signing up, creating, joining, passing, surrendering
    assert len((await server.get("/games"))["games"]) == 1
    turns = (await server.get(f"{path}/turns"))["turns"]
    assert [turn["type"] for turn in turns if turn["seat"] == 0] == ["pass", "surrender"]
    _, verdict = await to_thread(table.file_record)
    assert verdict.sound
    assert "Kept receipts that agree with it: 4." in [remark.detail for remark in verdict.checked]
    if format_ == 2:
        assert [(use.key, len(use.seqs)) for use in verdict.signers[0]] == [(ana.keyring.key().public, 3)]
    assert bool(ana.heard("moves are not signed")) == (format_ == 1)


@pytest.mark.parametrize(("format_", "dropped"), [(1, "entropy"), (2, "signed")])
async def test_the_commitment_is_kept_before_a_join_leaves_and_a_changed_join_is_caught(
    server, between, ana, format_, dropped
):
    game, kept = await to_thread(create_game, ana.connection, ana.saved, TERMS | {"format": format_}), []
    between.meddle = lambda *post: kept.append(ana.saved.deal(game, ana.player)) or without(dropped)(*post)
    with pytest.raises(BrokenPromise, match="entropy"):
        await ana.sit(game)
    assert [deal.created for deal in kept] == [(await server.get(f"/games/{game}"))["created"]]


async def test_a_server_that_knows_no_formats_is_asked_again_and_one_that_pretends_is_caught(between, ana):
    too_old = refusing(400, "bad_body", "The body cannot be read: Object contains unknown field `format`.")
    usual = between.instead
    between.instead = lambda path, body: (too_old if b"format" in body else usual)(path, body)
    assert (await to_thread(create_signed_game, ana.connection, ana.saved, TERMS))[1] == 1

    between.instead, between.meddle = usual, without("format")
    game, agreed = await to_thread(create_signed_game, ana.connection, ana.saved, TERMS)
    with pytest.raises(BrokenPromise, match="agreed to a signed game"):
        await to_thread((await ana.sit(game)).sit, agreed)


async def test_a_join_is_sent_again_unchanged_even_after_a_refusal(between, ana, bo, impatient):
    game = (await bo.post("/games", {"ruleset": "triwordz", "format": 2, "seats": 3}))["id"]
    between.drops, between.posts, usual = always, [], between.instead
    for _ in range(2):
        with pytest.raises(Unanswered):
            await ana.sit(game)
    await bo.post(f"/games/{game}/join")
    between.drops, between.instead = never, refusing(409, "stale")
    with pytest.raises(Refused):
        await ana.sit(game)
    between.instead = usual
    await ana.sit(game)

    assert (len(between.posts), len(set(between.posts))) == (5, 1)


async def test_an_unanswered_swap_keeps_its_bytes_and_another_action_needs_consent(
    between, ana, bo, impatient
):
    table, _ = await ana.facing(bo)
    between.drops, between.posts, asked = always, [], []
    for _ in range(2):
        with pytest.raises(Unanswered):
            await to_thread(table.act, swap_of(table))
    turn = table.checked.game.turn
    await to_thread(table.act, PassAction(turn), lambda unanswered: asked.append(unanswered))
    assert asked == [f"swap in turn {turn}"]

    between.drops = never
    assert (await ana.sit(table.id)).checked.turns()[-1].type == "swap"
    assert (len(between.posts), len(set(between.posts))) == (3, 1)


async def test_a_receipt_that_was_lost_is_fetched_after_a_restart(between, ana, bo, impatient):
    table, other = await ana.facing(bo)
    between.loses = always
    with pytest.raises(Unanswered):
        await to_thread(table.act, swap_of(table))
    swapped, between.loses = await other.view(), never
    await other.act(type="pass")
    await ana.sit(table.id)
    assert ana.saved.receipts(table.id)[-1].split("\n")[3:5] == [str(swapped["seq"]), swapped["head"]]
    assert ana.heard("did get through")


async def test_a_move_that_is_recorded_without_its_signature_is_noticed(between, ana, bo):
    table, _ = await ana.facing(bo)
    between.meddle = without("signed")
    await to_thread(table.act, PassAction(table.checked.game.turn))
    checked = await to_thread(table.refresh)
    assert ana.heard("does not hold that as you signed it")
    assert [doubt.key for doubt in table.keys.doubts(checked)] == [None]


async def test_a_stale_surrender_is_signed_again_over_the_chain_as_it_now_is(between, ana, bo, tmp_path):
    table, _ = await ana.facing(bo)
    elsewhere = await (await Device.at(between.url, tmp_path / "phone")).sit(table.id)
    await to_thread(elsewhere.act, PassAction(table.checked.game.turn))
    await to_thread(table.act, SurrenderAction())
    assert (await to_thread(table.refresh)).game.ending.reason == "surrender"
    assert ana.told == []


async def test_nothing_is_signed_that_breaks_the_rules_or_rests_on_a_damaged_chain(server, between, ana, bo):
    table, _ = await ana.facing(bo)
    between.posts, game = [], table.checked.game
    with pytest.raises(Refusal, match="must cover a star"):
        await to_thread(
            table.act, PlaceAction(turn=game.turn, at="A1", word="".join(game.racks[1]).replace("?", "")[:2])
        )
    unjoined = (await bo.post("/games", TERMS | {"format": 2}))["id"]
    await damage(server.site.pool, unjoined, 1, BACKDATED)
    with pytest.raises(BrokenPromise, match="not sound"):
        await ana.sit(unjoined)
    assert between.posts == []


async def test_a_locked_seat_is_played_only_where_its_key_is_held(between, ana, bo, tmp_path):
    ana.keyring.key()
    ana.keyring.note_code_shown()
    ana.keyring.set_locks(True)
    table, other = await ana.facing(bo)
    assert (await other.view())["seats"][1]["locked_to"] == ana.keyring.key().public

    phone = await Device.at(between.url, tmp_path / "phone")
    own, there = phone.keyring.key(), await phone.sit(table.id)
    assert phone.heard("--my-key take")
    with pytest.raises(LockedOut):
        await to_thread(there.act, SurrenderAction())
    phone.keyring.take(ana.keyring.key())
    phone.keyring.take(own)  # The lock's key is no longer the one in use.
    await to_thread(there.act, SurrenderAction())
    assert (await other.view())["status"] == "ended"


def test_a_games_id_cannot_name_a_path(tmp_path):
    with pytest.raises(Unusable, match="not the id of a game"):
        SavedFiles(tmp_path).keep_receipt("../elsewhere", "a receipt")


async def test_play_goes_on_with_a_warning_in_a_history_that_denies_a_receipt(ana, bo, key_file):
    table, _ = await ana.facing(bo)
    signer, head = read_key(key_file), table.checked.head
    ana.saved.keep_receipt(table.id, signer.sign(receipt_text(signer.name, table.id, head.seq, "0" * 64)))
    await to_thread(table.refresh)
    assert ana.heard("does not agree with your receipts")
    await to_thread(table.act, SurrenderAction())
    path, verdict = await to_thread(table.file_record)
    assert (verdict.fault.against_operator, ".fault-" in path.name) == (True, True)


async def test_without_the_server_a_turn_is_offered_again_only_until_it_is_played(ana, bo):
    table, _ = await ana.facing(bo)
    ana.connection = Connection(f"http://127.0.0.1:{free_port()}", print)
    assert (await ana.sit(table.id)).checked.head == table.checked.head
    await to_thread(table.act, PassAction(table.checked.game.turn))
    with pytest.raises(Unanswered):
        await ana.sit(table.id)


@pytest.mark.slow
async def test_a_saved_turn_does_not_wait_for_a_server_that_is_away_or_frozen(between, ana, bo, monkeypatch):
    def resume():
        return to_thread(account.resume, ana.connection, ana.saved, None, may_be_away=True)

    table, _ = await ana.facing(bo)
    asked, thawed = [], asyncio.Event()
    between.reads = lambda path: asked.append(path) or failing(502)(path)
    await resume()
    await ana.sit(table.id)
    assert len(asked) == len(set(asked))

    monkeypatch.setattr(connection, "ANSWER_SECONDS", None)
    monkeypatch.setattr(connection, "HURRIED_SECONDS", 0.1)
    between.reads = lambda path: thawed.wait()
    assert (await resume()).id == ana.player
    assert (await ana.sit(table.id)).checked.head == table.checked.head
    between.reads = failing(401)
    thawed.set()
    monkeypatch.setattr(connection, "HURRIED_SECONDS", 60)
    assert await resume() is None


async def test_a_record_is_saved_without_empty_fields_that_an_earlier_release_refuses(ana, bo):
    table, _ = await ana.facing(bo)
    path, _ = await to_thread(table.file_record)
    assert not json.loads(path.read_text()).keys() & {"witnessed", "stamps"}


async def test_damage_to_a_games_files_is_named_and_a_torn_receipt_loses_no_other(ana, bo):
    table, _ = await ana.facing(bo)
    file, (first, last) = table.receipts_file, ana.saved.receipts(table.id)
    whole = file.read_bytes()
    for length in range(len(whole) - 1):
        file.write_bytes(whole[:length])
        ana.saved.drop_torn_receipt(table.id)
        assert len(ana.saved.receipts(table.id)) == (length >= len(first.encode()) - 1)
    file.write_bytes(whole[:-9])
    await ana.sit(table.id)
    assert ana.heard("was cut off")
    assert ana.saved.receipts(table.id) == (first, table.checked.record.receipt)

    file.write_text(f"something else\n{last[1:]}")
    with pytest.raises(Unusable, match="Mend it"):
        await ana.sit(table.id)
    file.write_bytes(whole)
    deal = file.with_suffix(".deal.json")
    deal.write_text(deal.read_text().replace('"key":"', '"key":"x'))
    with pytest.raises(Unusable, match=r"deal\.json is damaged"):
        await ana.sit(table.id)
