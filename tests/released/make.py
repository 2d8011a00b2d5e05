"""Saves what this release stores, for later ones to open: `python -m tests.released.make NAME`."""

import asyncio
import gzip
import json
import subprocess
import sys
import tempfile
from pathlib import Path

from aiohttp.test_utils import TestClient, TestServer

from dictionaries.dictionary import Dictionary
from dictionaries.graph import WordGraph
from dictionaries.shipped import shipped
from events.instant import HOUR
from games.rulesets import RULESETS
from service.backup.save import back_up
from service.disputes.extensions import extend_all
from service.http.app import create_app
from service.lexicon import store_dictionary
from service.postgres.cluster import private_cluster
from service.postgres.layout import Layout
from service.settings import Settings
from service.site import open_site
from tests.support.api import PASSWORD, start_game
from tests.support.commands import run_beside
from tests.support.disputes import appoint, dispute
from tests.support.mail import post_office
from tests.support.servers import Server, SetClock
from tests.support.tournaments import Club


async def small_dictionary(server, ruleset):
    """A database holds each word list that its games use, and the shipped ones are large."""
    whole = shipped(ruleset.profile.dictionary)
    words = WordGraph.build(word for word in whole.words if len(word) <= 3)
    name = f"short-{whole.name}"
    await store_dictionary(server.site.pool, Dictionary(name, whole.alphabet, whole.tiles, words))
    return name


async def fill(server, clock, office):
    """Something of every kind that a site keeps. Gives the players, their receipts, and what to read."""
    ana = await office.subscriber(server, "Ĉiĉo", "cxicxo@example.org")
    players, gone = [ana, await server.sign_up("Bo")], await server.sign_up("Erased")
    arbiter, tables = await appoint(server, "Arbiter"), []
    small = {name: await small_dictionary(server, rules) for name, rules in RULESETS.items()}
    eo = small["vortludo"]

    late = await start_game(server, players=[ana, gone], dictionary=eo, move_seconds=HOUR)
    clock.advance(2 * HOUR)
    await server.site.referee.call_time(late.id)
    await gone.post("/me/erase", {"password": PASSWORD})
    for ruleset, dictionary in small.items():
        running, ended = [
            await start_game(server, ruleset, players=players, dictionary=dictionary) for _ in "ab"
        ]
        await running.play(4)
        await ended.play(3)
        await ended.surrender(0)
        tables += [running, ended]
    path, _ = await dispute(ended)
    await players[1].post(f"{path}/statements", {"statement": "Ĝi estis ĝusta."})
    await arbiter.post(f"{path}/ruling", {"outcome": "changed", "winners": [0], "reason": "A slip."})
    waiting = await ana.post("/games", {"ruleset": "vortludo", "dictionary": eo, "invited": ["Bo"]})
    await extend_all(server.site, HOUR, "A power cut")

    club = await Club.open(server, "swiss", ["Cy", "Do", "Eva"], dictionary=eo, rounds=2)
    await club.order("start")
    await club.hurry()
    await club.finish()
    await club.hurry()

    people = [*players, arbiter, club.organiser, *club.players]
    games = [table.path for table in (late, *tables)]
    paths = [
        *(f"{game}{part}" for game in games for part in ("", "/turns", "/events")),
        *("/games", f"/games/{waiting['id']}", path, club.path, "/tournaments", "/arbiters"),
        *("/me", "/me/mail", "/me/notices", "/me/tokens", "/players/Bo", "/leaderboards/vortludo"),
    ]
    return people, [receipt for table in tables for receipt in table.receipts], paths


async def save_site(server, clock, office, layout, folder):
    people, receipts, paths = await fill(server, clock, office)
    await server.site.follower.settle()
    known = {
        "now": clock.now,
        "accounts": [person.account for person in people],
        "receipts": receipts,
        "answers": {path: await people[0].get(path) for path in paths},
    }
    (folder / "site.json.gz").write_bytes(gzip.compress(json.dumps(known).encode()))
    audit = await run_beside("audit", server.url, "--state", folder / "audit.json")
    assert audit.exit_code == 0, audit.output
    await back_up(layout.url, server.site.settings.key_file, folder / "site.backup")
    dump = layout.binaries() / "pg_dump", "--no-owner", "--format=custom", layout.url
    (folder / "database.dump").write_bytes(await asyncio.to_thread(subprocess.check_output, dump))
    return people[:2]


async def save_records(server, players, folder):
    """Whole games with the shipped word lists, which must stay available to the verifier."""
    for ruleset in RULESETS:
        table = await start_game(server, ruleset, players=players)
        await table.play()
        await server.site.follower.settle()
        record = await server.get(f"{table.path}/record") | {"receipts": table.receipts[::10]}
        (folder / f"{ruleset}.record.json").write_text(json.dumps(record, ensure_ascii=False))


async def make(layout, folder):
    clock = SetClock()
    async with post_office() as office:
        await office.open()
        settings = Settings(database_url=layout.url, key_file=folder / "signing.key", **office.settings)
        async with open_site(settings, clock) as site, TestClient(TestServer(create_app(site))) as client:
            server = Server(client, site)
            await save_records(server, await save_site(server, clock, office, layout, folder), folder)


if __name__ == "__main__":
    release = Path(__file__).with_name(sys.argv[1])
    release.mkdir()
    with tempfile.TemporaryDirectory() as data, private_cluster(Path(data)):
        asyncio.run(make(Layout.of(Path(data)), release))
