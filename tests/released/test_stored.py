"""What users stored with a release opens whole, verifies and plays on. A release's folder never changes."""

import json
import shutil
from pathlib import Path

import pytest

from tests.released.opening import as_much_as, known_of, load_backup, load_dump, require_kept
from tests.support.api import PASSWORD, Api, Table, eventually
from tests.support.commands import run, run_beside
from tests.support.postgres import fresh_database
from tests.support.tournaments import Club

HERE = Path(__file__).parent
RELEASES = sorted(backup.parent.name for backup in HERE.glob("*/site.backup"))
RECORDS = sorted(str(record.relative_to(HERE)) for record in HERE.glob("*/*.record.json"))


def test_the_first_release_is_here():
    assert "format-1" in RELEASES
    assert {f"format-1/{name}.record.json" for name in ("vortludo", "triwordz", "classic")} <= set(RECORDS)


@pytest.mark.parametrize("name", RECORDS)
def test_a_record_verifies_with_nothing_unchecked_and_replays(name):
    record = json.loads((HERE / name).read_text())
    verified = run("verify", HERE / name, "--key", record["key"], "--json")
    assert (verified.exit_code, json.loads(verified.output)["unchecked"]) == (0, [])
    assert "Ĉiĉo" in run("replay", HERE / name).output


@pytest.mark.parametrize("load", [load_dump, load_backup])
async def test_a_site_opens_whole_and_plays_on(load, cluster_url, start_server, clock, key_file, tmp_path):
    folder = HERE / "format-1"
    known = known_of(folder)
    clock.now = known["now"]
    async with fresh_database(cluster_url) as url:
        await load(folder, url, key_file)
        server = await start_server(database_url=url)
        people = {each["player"]["id"]: Api(server.session, server.url, each) for each in known["accounts"]}
        first = next(iter(people.values()))

        for path, answer in known["answers"].items():
            assert as_much_as(answer, await first.get(path)) == answer, path
        assert await server.post("/tokens", {"name": first.name, "password": PASSWORD})
        await require_kept(server, known["receipts"])

        await play_on(server, people)
        state = shutil.copy(folder / "audit.json", tmp_path)
        audit = await run_beside("audit", server.url, "--state", state)
        assert audit.exit_code == 0, audit.output
        await server.stop()


async def play_on(server, people):
    running = (await server.get("/games?status=playing"))["games"]
    assert {game["ruleset"] for game in running} >= {"vortludo", "triwordz", "classic"}
    for game in running:
        table = Table(game["id"], [people[seat["player"]["id"]] for seat in game["seats"]])
        assert (await table.play(2))["turn"] == game["turn"] + 2
        await table.surrender(0)
    [tournament] = (await server.get("/tournaments"))["tournaments"]
    club = Club(server, None, [], tournament["id"])

    async def has_ended():
        return (await club.hurry())["status"] == "ended"

    await eventually(has_ended)
