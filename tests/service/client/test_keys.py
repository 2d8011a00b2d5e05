import re
from asyncio import to_thread

import pytest
from msgspec.structs import replace

from events.signed import PlayerKey
from games.actions import PassAction
from games.commands import Surrender
from service.client.dispute import Plea
from service.client.entry_lock import lock_objection
from service.client.keyring import Keyring
from service.client.recovery_code import read_recovery_code, recovery_code
from service.client.saved_files import SavedFiles
from service.errors import Unusable
from tests.support.api import PASSWORD, Api, eventually
from tests.support.signing import Key, forge
from tests.support.terminal import Device

SEED = bytes(range(32))
CODE = "000G-40R4-0M30-E209-185G-R38E-1W81-24GK-2GAH-C5RR-34D1-P70X-3RFP-63ED"  # by integer arithmetic


def test_a_recovery_code_is_read_however_it_was_copied():
    assert recovery_code(PlayerKey(SEED)) == CODE
    by_hand = CODE.lower().replace("0", "O").replace("1", "l").replace("-", " ")
    link = f"https://example.org/key#{CODE}"
    for typed in CODE, by_hand, f"\ufeff“{CODE.replace('-', '–')}”\r\n", CODE.replace("-", "\n"), link:
        assert read_recovery_code(typed).seed == SEED


@pytest.mark.parametrize(
    ("typed", "cause"),
    [(CODE[:-1], "this has 55"), ("U" + CODE[1:], "has no “U”"), ("7" + CODE[1:], "a mistake")],
)
def test_a_miscopied_code_gives_no_key(typed, cause):
    with pytest.raises(Unusable, match=cause):
        read_recovery_code(typed)


def test_each_player_has_a_private_key_that_lasts_and_locks_only_once_its_code_was_shown(tmp_path):
    ana, again, bo = (Keyring(SavedFiles(tmp_path), player) for player in ("ana", "ana", "bo"))
    assert ana.key().seed == again.key().seed != bo.key().seed
    assert (tmp_path / "players" / "ana.keys.json").stat().st_mode & 0o777 == 0o600
    with pytest.raises(Unusable, match="--my-key show"):
        ana.set_locks(True)
    assert not ana.locks()


@pytest.mark.parametrize(
    ("old", "new"), [("seeds", "seed"), ("locks", "lock"), (r"\[.*\]", "[]"), (".+", "{}"), (".+", "")]
)
def test_a_damaged_key_file_is_refused_and_never_written_over(tmp_path, old, new):
    keyring, file = Keyring(SavedFiles(tmp_path), "ana"), tmp_path / "players" / "ana.keys.json"
    keyring.key()
    file.write_text(damaged := re.sub(old, new, file.read_text()))
    for use in keyring.key, keyring.held, lambda: keyring.take(PlayerKey(SEED)):
        with pytest.raises(Unusable, match=r"ana\.keys\.json is damaged .* locked seats"):
            use()
    assert file.read_text() == damaged


async def test_a_key_is_acknowledged_for_good_and_a_missing_signature_only_once(
    server, between, ana, bo, tmp_path
):
    table, other = await ana.facing(bo)
    phone = await Device.at(between.url, tmp_path / "phone")
    await to_thread((await phone.sit(table.id)).act, PassAction(table.checked.game.turn))
    await forge(server.site, table.id, Surrender(1))
    foreign, unsigned = table.keys.doubts(await to_thread(table.refresh))
    assert (foreign.key, unsigned.key) == (phone.keyring.key().public, None)
    table.keys.acknowledge(foreign)
    table.keys.acknowledge(unsigned)
    assert table.keys.doubts(table.checked) == []

    second, _ = await phone.facing(bo, other.keys[0])
    await forge(server.site, second.id, Surrender(1))
    table = await ana.sit(second.id)
    [unsigned] = table.keys.doubts(table.checked)
    table.keys.deny(unsigned)
    await to_thread(table.dispute, Plea("I did not surrender."))
    [dispute] = (await server.get(f"/games/{table.id}/disputes"))["disputes"]
    assert (dispute["kind"], dispute["about"]) == ("signature", unsigned.seqs[0])


async def test_an_opponents_key_is_remembered_from_game_to_game(ana, bo):
    old, new = Key(), Key()
    for key in old, old:
        await ana.facing(bo, key)
    assert ana.told == []
    table, other = await ana.facing(bo, new)
    await bo.post(f"{other.path}/actions", {"type": "surrender"})
    await to_thread(table.refresh)
    changed, unsigned = ana.told
    assert changed.startswith(
        f"Bo signs with a new key, {new.public[:8]}, in event 2. Before, it was {old.public[:8]}"
    )
    assert unsigned.startswith("Bo has signed at other times, but not event")


async def test_a_tournament_seat_is_held_against_the_entry(server, ana, bo):
    entrant = Api(
        server.session, server.url, await server.post("/tokens", {"name": "Ana", "password": PASSWORD})
    )
    terms = {"name": "Cup", "system": "round-robin", "ruleset": "classic", "format": 2}
    view = await bo.post("/tournaments", terms)
    path, key = f"/tournaments/{view['id']}", Key(ana.keyring.key().seed)
    await entrant.post(f"{path}/join", key.joining(view, entrant.id, locked=True))
    await bo.post(f"{path}/join")
    await bo.post(f"{path}/start")

    async def seated():
        return (await server.get("/games?player=Ana"))["games"]

    [game] = await eventually(seated)
    checked = (await ana.sit(game["id"])).checked
    assert ana.told == [f"Your seat is locked to your key {key.public[:8]}."]
    checked.game = replace(
        checked.game, players=tuple(replace(each, key=None) for each in checked.game.players)
    )
    objection = await to_thread(lock_objection, ana.connection, checked, ana.player)
    assert f"is locked to the key {key.public[:8]}, but this seat is not locked" in objection
