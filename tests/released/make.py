"""Saves what this release stores, for later ones to open: `python -m tests.released.make NAME`.

A server runs three times: before an outage, after it with a new key, and after the backup.
"""

import asyncio
import gzip
import json
import shutil
import subprocess
import sys
import tempfile
from contextlib import asynccontextmanager
from pathlib import Path

from aiohttp.test_utils import TestClient, TestServer

from events.instant import HOUR
from events.notes import Verifier
from projections.players import rerating
from service.backup.archive import open_backup
from service.backup.key_rotation import rotate_key
from service.backup.save import back_up
from service.disputes.extensions import extend_all
from service.http.app import create_app
from service.postgres.cluster import private_cluster
from service.postgres.layout import Layout
from service.settings import FORGIVEN_SECONDS, Settings
from service.site import open_site
from service.witness.logs import add_log
from tests.released.contents import missing_from
from tests.released.making import disputes, games, leagues, people, records, tournaments
from tests.released.making.scene import READER, Scene
from tests.support.api import eventually
from tests.support.commands import run_beside
from tests.support.cosigning import small_witness, until_cosigned
from tests.support.mail import post_office
from tests.support.outside_log import OutsideLog, submit
from tests.support.push import push_service
from tests.support.servers import Server, SetClock


@asynccontextmanager
async def serving(scene, settings):
    async with open_site(settings, scene.clock) as site, TestClient(TestServer(create_app(site))) as client:
        scene.server = Server(client, site)
        await scene.hurry()
        yield


async def before_the_outage(scene, scratch):
    """Gives the paths of the tournament and the league that have most in their records."""
    await scene.add_short_dictionaries()
    await people.sign_everyone_up(scene)
    await disputes.appoint_arbiters(scene)
    await games.finished_games(scene)
    await disputes.dispute_in_first_format(scene)
    await tournaments.plain_tournaments(scene)
    await tournaments.orphaned_tournament(scene)
    swiss = await tournaments.eventful_swiss(scene)
    await leagues.closed_league(scene)
    league = await leagues.league_in_mid_season(scene, scratch)
    await tournaments.running_tournaments(scene)
    await until_cosigned(scene.server)
    return {"tournament": swiss, "league": league}


async def after_the_outage(scene):
    """Gives what the site's tests need of the reader's device, and of the log that the site witnesses."""
    device = await people.choose_settings(scene)
    await disputes.dispute_with_stamps(scene)
    await games.running_games(scene)
    await games.waiting_games(scene)
    await people.talk_and_moderate(scene, await games.game_of_three(scene))
    await people.send_news(scene)

    log = OutsideLog()
    await add_log(scene.server.site.pool, Verifier.parse(log.key))
    (await submit(scene.server, log.request(0, 5))).ok()
    await until_cosigned(scene.server)
    secrets = {"key": device.key.private_numbers().private_value, "secret": device.secret.hex()}
    secrets["site_key"] = (await scene[READER].get("/me/push"))["key"]
    return {"device": secrets, "smaller_checkpoint": log.request(0, 3)}


async def leave_work_undone(settings, clock):
    """With no server running, appends wait for the ledger, and games are half rated again."""
    async with open_site(settings, clock) as site:
        await extend_all(site, HOUR, "A power cut")
        async with site.pool.acquire() as db, db.transaction():
            await rerating.put_off(db, {"vortludo": 0}, await db.fetchval("SELECT count(*) FROM ledger"))
            while not await db.fetchval("SELECT count(*) FROM coming_ratings"):
                assert await rerating.go_on(db, page=1)


async def save_database(layout, folder):
    await back_up(layout.url, folder / "signing.key", backup := folder / "site.backup")
    dump = layout.binaries() / "pg_dump", "--no-owner", "--format=custom", layout.url
    (folder / "database.dump").write_bytes(await asyncio.to_thread(subprocess.check_output, dump))
    with open_backup(backup) as opened:
        missing = missing_from(backup, [table.name for table in opened.manifest.tables])
    assert not missing, f"Add to tests/released/making/ what stores: {', '.join(missing)}"


async def what_is_known(scene):
    await eventually(lambda: is_rated(scene.server))
    scene.read_later("/players/Bo", "/leaderboards/vortludo")
    return {
        "now": scene.clock.now,
        "accounts": [person.account for person in scene.people.values()],
        "keys": {player: key.seed.hex() for player, key in scene.keys.items()},
        "receipts": [receipt for table in scene.tables for receipt in table.receipts],
        "answers": {
            name: {path: await scene[name].get(path) for path in paths} for name, paths in scene.paths.items()
        },
    }


async def is_rated(server):
    return not await rerating.is_under_way(server.site.pool)


async def make(scene, layout, scratch, folder):
    settings = Settings(
        database_url=layout.url,
        key_file=scratch / "signing.key",
        origin="club.example.org",
        limits=False,
        forgive_outages=FORGIVEN_SECONDS,
        witnesses=(scene.witness.at,),
        **scene.office.settings,
        **scene.pushes.settings,
    )
    async with serving(scene, settings):
        streams = await before_the_outage(scene, scratch)
    await rotate_key(layout.url, settings.key_file)
    shutil.copy(settings.key_file, folder)
    scene.clock.advance(2 * HOUR)

    async with serving(scene, settings):
        known = await after_the_outage(scene)
        audit = await run_beside("audit", scene.server.url, "--state", folder / "audit.json")
        assert audit.exit_code == 0, audit.output
    known["witness"] = {"key": scene.witness.cosigner.private_text(), "cosigned": scene.witness.note}
    await leave_work_undone(settings, scene.clock)
    await save_database(layout, folder)

    async with serving(scene, settings):
        known |= await what_is_known(scene)
        (folder / "site.json.gz").write_bytes(gzip.compress(json.dumps(known).encode(), mtime=0))
        for kind, path in streams.items():
            await records.save(scene, path, folder / f"{kind}.json")
        await records.save_game_records(scene, folder)


async def make_with_neighbours(layout, scratch, folder):
    clock = SetClock()
    async with post_office() as office, push_service() as pushes, small_witness(clock) as witness:
        await office.open()
        await make(Scene(clock, office, pushes, witness), layout, scratch, folder)


def main(name):
    """The folder appears only once it is whole."""
    release = Path(__file__).with_name(name)
    if release.exists():
        sys.exit(f"{release} exists, and a release's folder never changes.")
    with tempfile.TemporaryDirectory() as temporary:
        data, folder = Path(temporary), Path(temporary, name)
        folder.mkdir()
        with private_cluster(data):
            asyncio.run(make_with_neighbours(Layout.of(data), data, folder))
        shutil.copytree(folder, release)


if __name__ == "__main__":
    main(sys.argv[1])
