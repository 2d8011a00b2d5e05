"""What the release of format 2 stored opens whole, verifies and plays on. Its folder never changes."""

import json
import shutil
from contextlib import asynccontextmanager
from pathlib import Path

import pytest
from cryptography.hazmat.primitives.asymmetric import ec

from events.checkpoint import Checkpoint
from events.cosignatures import Cosigner
from events.instant import DAY
from events.notes import Note
from projections.players.rerating import is_under_way
from service.witness_client.address import WitnessAt
from tests.released.opening import as_much_as, known_of, load_backup, load_dump, require_kept
from tests.released.playing import hurry, tables_in_play
from tests.support.api import PASSWORD, Api, eventually
from tests.support.commands import run, run_beside
from tests.support.cosigning import small_witness, until_cosigned
from tests.support.outside_log import submit
from tests.support.postgres import execute, fresh_database
from tests.support.push import push_round, push_service
from tests.support.signing import Key

FOLDER = Path(__file__).with_name("format-2")
RULESETS = "vortludo", "triwordz", "classic"
RECORDS_OF_GAMES = [*(f"{ruleset}.record.json" for ruleset in RULESETS), "allowed-words.json"]


@pytest.fixture(scope="module")
def known():
    return known_of(FOLDER)


@pytest.mark.parametrize("name", [*RECORDS_OF_GAMES, "tournament.json", "league.json"])
def test_a_record_verifies_with_its_witness_and_its_players_keys(name, known):
    record = json.loads((FOLDER / name).read_text("utf-8"))
    facts = [entry["event"]["data"] for entry in record["events"]]
    players = {data["player"] for data in facts if data.get("signed", {}).get("locked")}
    assert players
    signers = [f"--signer={player}={Key(bytes.fromhex(known['keys'][player])).public}" for player in players]
    keys = "--key", record["key"], "--witness", Cosigner.parse(known["witness"]["key"]).key, *signers
    verified = run("verify", FOLDER / name, *keys, "--json")
    assert verified.exit_code == 0, verified.output
    assert [it["seq"] for it in json.loads(verified.output)["witnessed"]] == [len(record["events"])]


class Reopened:
    """The site on a server of today, with its players and their keys."""

    def __init__(self, server, known):
        self.server = server
        self.people = {it["player"]["name"]: Api(server.session, server.url, it) for it in known["accounts"]}
        self.keys = {player: Key(bytes.fromhex(seed)) for player, seed in known["keys"].items()}

    async def tables_in_play(self):
        return await tables_in_play(self.server, self.people, self.keys)

    async def join(self, name, path):
        player = self.people[name]
        return await player.post(
            f"{path}/join", self.keys[player.id].joining(await player.get(path), player.id)
        )


@asynccontextmanager
async def stored_device(url, known):
    """The stored subscription is pointed at this test's push service, before any server can send to it."""
    async with push_service() as pushes:
        device = pushes.device()
        device.key = ec.derive_private_key(known["device"]["key"], ec.SECP256R1())
        device.secret = bytes.fromhex(known["device"]["secret"])
        await execute(url, f"UPDATE push_subscriptions SET endpoint = '{device.subscription['endpoint']}'")
        yield pushes, device


@asynccontextmanager
async def stored_witness(clock, known):
    """The site's witness at a new address. It remembers what it had cosigned."""
    async with small_witness(clock) as witness:
        witness.cosigner, witness.note = Cosigner.parse(known["witness"]["key"]), known["witness"]["cosigned"]
        witness.head = Checkpoint.parse(Note.parse(witness.note).text)
        yield WitnessAt(witness.cosigner.key, witness.at.url)


@pytest.mark.parametrize("load", [load_dump, pytest.param(load_backup, marks=pytest.mark.slow)])
async def test_a_site_opens_whole_and_plays_on(
    load, known, cluster_url, start_server, clock, key_file, tmp_path
):
    clock.now = known["now"]
    async with fresh_database(cluster_url) as url:
        await load(FOLDER, url, key_file)
        async with stored_device(url, known) as (pushes, device), stored_witness(clock, known) as witness:
            server = await start_server(
                database_url=url, limits=False, witnesses=(witness,), **pushes.settings
            )
            site = Reopened(server, known)
            await require_same_answers(site, known)
            assert await server.post("/tokens", {"name": "Ĉiĉo", "password": PASSWORD})
            await require_kept(server, known["receipts"])
            assert (await submit(server, known["smaller_checkpoint"])).status == 409

            await site.people["Ĉiĉo"].post("/me/push/test")
            await push_round(server)
            assert {pushed.site_key for pushed in device.take()} == {known["device"]["site_key"]}

            await finish_everything(site)
            await start_third_season(site, clock)
            await until_cosigned(server)
            for kept in FOLDER.glob("audit.json*"):
                shutil.copy(kept, tmp_path)
            state = tmp_path / "audit.json"
            for extent, flags in ("new", ["--new"]), ("full", []):
                audit = await run_beside(
                    "audit", server.url, "--state", state, "--witness", witness, "--json", *flags
                )
                assert audit.exit_code == 0, audit.output
                assert json.loads(audit.stdout)["extent"] == extent
            await server.stop()


async def require_same_answers(site, known):
    async def is_rated():
        return not await is_under_way(site.server.site.pool)

    await eventually(is_rated)
    for name, answers in known["answers"].items():
        for path, answer in answers.items():
            assert as_much_as(answer, await site.people[name].get(path)) == answer, (name, path)


async def finish_everything(site):
    tables = await site.tables_in_play()
    kinds = set()
    for table in tables:
        before = await table.view()
        kinds.add((before["ruleset"], before["format"]))
        assert (await table.play(2))["turn"] == before["turn"] + 2
        await table.surrender(0)
    assert kinds == {(ruleset, number) for ruleset in RULESETS for number in (1, 2)}
    await hurry(site.server)
    assert await site.tables_in_play() == []
    assert (await site.server.get("/tournaments?status=playing"))["tournaments"] == []


async def start_third_season(site, clock):
    [league] = [it for it in (await site.server.get("/leagues"))["leagues"] if it["next"]]
    path = f"/leagues/{league['id']}"
    for name in "Cy", "Do":
        await site.join(name, path)
    clock.advance(8 * DAY)
    await hurry(site.server)
    assert len((await site.server.get(f"{path}/seasons/3"))["divisions"]) == 1
