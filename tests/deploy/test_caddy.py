"""deploy/Caddyfile, in a real Caddy in front of real servers."""

import asyncio
import os
import signal
import socket
import ssl
from contextlib import AsyncExitStack, suppress
from ipaddress import ip_network

import aiohttp
import pytest

from events.notes import Verifier
from service import uptime
from service.limits import DOWNLOADS
from tests.support.api import Api, eventually, start_game
from tests.support.outside_log import OutsideLog, submit, time_of
from tests.support.postgres import execute
from tests.support.previews import fetch, picture, preview
from tests.support.processes import ROOT, Processes, until_accepted

pytestmark = pytest.mark.slow

ON_LOOPBACK = """{
    admin off
    default_bind 127.0.0.1
    auto_https disable_redirects
    local_certs
    skip_install_trust
}
import "%s"
"""
TWO_HEALTH_CHECKS = 4.5  # seconds
BROWSER = {"Accept": "text/html,*/*"}
ELSEWHERE = {"Origin": "https://elsewhere.example", "Access-Control-Request-Method": "POST"}


@pytest.fixture
async def proxy_for(caddy, tmp_path):
    """Starts Caddy, and gives the site as it is seen from each of two addresses."""
    async with AsyncExitStack() as stack:

        async def start(*servers):
            with socket.create_server(("127.0.0.1", 0)) as free:
                url = f"https://localhost:{free.getsockname()[1]}"
            (tmp_path / "Caddyfile").write_text(ON_LOOPBACK % (ROOT / "deploy/Caddyfile"))
            variables = {
                **dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(tmp_path)),
                "PATH": os.environ["PATH"],
                "DOMAIN": url,
                "SERVERS": " ".join(server.url for server in servers),
            }
            proxy = await asyncio.create_subprocess_exec(caddy, "run", cwd=tmp_path, env=variables)
            stack.push_async_callback(proxy.wait)
            stack.callback(proxy.terminate)
            await eventually(lambda: list(tmp_path.glob("caddy/certificates/local/localhost/*.json")))
            trust = ssl.create_default_context(cafile=tmp_path / "caddy/pki/authorities/local/root.crt")
            sites = []
            for address in ("127.0.0.2", "127.0.0.3"):
                connector = aiohttp.TCPConnector(ssl=trust, local_addr=(address, 0))
                sites.append(
                    Api(await stack.enter_async_context(aiohttp.ClientSession(connector=connector)), url)
                )
            await eventually(lambda: is_up(sites[0]))
            return sites

        yield start


async def is_up(site):
    with suppress(aiohttp.ClientError):
        return (await site.send("GET", "/healthz", root="")).status == 200


async def preflight(site):
    answer = await site.send("OPTIONS", "/games", headers=ELSEWHERE)
    assert (answer.status, answer.headers["Access-Control-Allow-Origin"]) == (204, "*")
    assert "POST" in answer.headers["Access-Control-Allow-Methods"]
    return answer.headers["Access-Control-Allow-Headers"]


async def test_a_preview_names_the_proxys_address_and_an_embed_may_be_framed(proxy_for, server):
    site, _ = await proxy_for(server)
    table = await start_game(site)
    tags = await preview(site, table.path)
    assert tags["og:url"] == site.url + table.path
    assert (await picture(site, tags["og:image"])).size == (1200, 630)
    headers = (await fetch(site, f"/embed{table.path}")).headers
    assert "frame" not in f"{headers}".lower()


async def test_two_servers_are_served_over_tls_with_watchers_and_true_addresses(proxy_for, start_server):
    servers = [await start_server(trusted_proxies=(ip_network("127.0.0.1"),)) for _ in range(2)]
    site, neighbour = await proxy_for(*servers)
    table = await start_game(site)
    watchers = [await site.watch(table.id) for _ in servers]
    await table.play(3)
    assert [server.site.watchers.count for server in servers] == [1, 1]
    events = (await site.get(f"{table.path}/events"))["events"]
    for watcher in watchers:
        assert [await watcher.receive_json(timeout=10) for _ in events] == events
        await watcher.close()
    assert (await site.send("GET", "/metrics", root="")).status == 404

    move = await table.good_action()
    await servers[0].stop()
    await until_accepted(table, *move)
    assert (await table.view())["turn"] == 5

    for number in range(DOWNLOADS.most + 5):
        last = await site.send("GET", "/word-lists/none", headers={"X-Forwarded-For": f"192.0.2.{number}"})
    assert last.status == 429
    assert (await neighbour.send("GET", "/word-lists/none")).status == 404


async def test_a_witness_is_reached_through_the_proxy(proxy_for, start_witness):
    log = OutsideLog()
    witness = await start_witness([Verifier.parse(log.key)])
    site, _ = await proxy_for(witness)
    assert time_of((await submit(site, log.request(0, 3))).ok(), log.text(3), witness.key)
    behind = await submit(site, log.request(0, 4))
    assert (behind.status, behind.headers["Content-Type"], behind.body) == (409, "text/x.tlog.size", b"3\n")
    stamp = await site.send("POST", "/stamp", root="/witness", data="0" * 64, headers=ELSEWHERE)
    assert (stamp.status, stamp.headers.getall("Access-Control-Allow-Origin")) == (200, ["*"])


async def test_pages_preflights_and_finished_games_outlast_the_primary(proxy_for, start_server, tmp_path):
    async with Processes(tmp_path) as run:
        primary = await run.cluster()
        replica = await run.standby(primary, synchronous=False)
        server = await start_server(database_url=primary.url, replica_url=replica.url)
        run.push_async_callback(server.stop)
        site, _ = await proxy_for(server)
        table = await start_game(site)
        await table.surrender(0)
        view = await site.get(table.path)
        await eventually(lambda: server.site.replica.copy_of(table.id))
        await eventually(lambda: execute(replica.url, "SELECT count(*) = 0 FROM outbox"))

        await primary.stop()
        await asyncio.sleep(TWO_HEALTH_CHECKS)
        page = await site.send("GET", table.path, root="", headers=BROWSER)
        assert (page.status, page.headers["Content-Type"]) == (200, "text/html; charset=utf-8")
        assert await site.get(table.path) == view
        await preflight(site)
        assert (await site.send("GET", "/healthz", root="")).refusal == (503, "unavailable")


async def test_a_server_whose_sweep_has_stopped_still_takes_moves(proxy_for, server, monkeypatch):
    site, _ = await proxy_for(server)
    table = await start_game(site)
    monkeypatch.setattr(uptime, "STOPPED_SECONDS", -1)
    await asyncio.sleep(TWO_HEALTH_CHECKS)
    assert (await site.send("GET", "/healthz", root="")).refusal == (503, "sweep_stopped")
    await table.play(1)


async def test_a_frozen_server_is_passed_over(proxy_for, database_url, tmp_path):
    async with Processes(tmp_path) as run:
        servers = [await run.serve("--database-url", database_url) for _ in range(2)]
        site, _ = await proxy_for(*servers)
        servers[0].process.send_signal(signal.SIGSTOP)
        await asyncio.sleep(2 * TWO_HEALTH_CHECKS)
        async with asyncio.timeout(20):
            assert [await is_up(site) for _ in range(4)] == [True] * 4


async def test_with_no_server_browsers_and_programs_are_told_to_try_again(proxy_for, server):
    site, _ = await proxy_for(server)
    allowed = await preflight(site)
    await server.stop()
    assert await preflight(site) == allowed
    answer = await site.send("GET", "/games")
    assert answer.refusal == (503, "unavailable")
    assert (answer.headers["Access-Control-Allow-Origin"], answer.headers["Retry-After"]) == ("*", "1")
    page = await site.send("GET", "/", root="", headers=BROWSER)
    assert (page.status, page.headers["Refresh"]) == (503, "10")
    assert page.body.startswith(b"The server is away.")
