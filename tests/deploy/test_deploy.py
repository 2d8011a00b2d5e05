"""The files in deploy/, against the product and against the programs that read them."""

import asyncio
import os
import re
import socket
import ssl
import subprocess
from contextlib import suppress
from ipaddress import ip_network

import aiohttp
import pytest

from service.cli.commands.serve import command as serve
from service.limits import DOWNLOADS
from tests.support.api import Api, eventually, start_game
from tests.support.metrics import figures
from tests.support.processes import ROOT, until_accepted

DEPLOY = ROOT / "deploy"
ON_LOOPBACK = """{
    admin off
    default_bind 127.0.0.1
    auto_https disable_redirects
    local_certs
    skip_install_trust
}
import "%s"
"""


def test_every_variable_is_an_option_of_serve():
    text = "".join(path.read_text() for path in DEPLOY.rglob("*") if path.is_file())
    used = set(re.findall(r"VORTEJO_\w+", text))
    assert "VORTEJO_TRUSTED_PROXY" in used
    assert used <= {option.envvar for option in serve.params}


async def test_alerts_use_only_metrics_that_are_served(server):
    used = set(re.findall(r"vortejo_(\w+)", (DEPLOY / "prometheus/alerts.yml").read_text()))
    assert "overdue_deadlines" in used
    assert used <= {name.split()[0] for name in await figures(server)}


@pytest.mark.slow
def test_prometheus_accepts_its_configuration_and_rules(promtool):
    subprocess.run([promtool, "check", "config", DEPLOY / "prometheus/prometheus.yml"], check=True)


@pytest.mark.slow
async def test_caddy_serves_two_servers_over_tls_with_watchers_and_true_addresses(
    caddy, start_server, tmp_path
):
    servers = [await start_server(trusted_proxies=(ip_network("127.0.0.1"),)) for _ in range(2)]
    with socket.create_server(("127.0.0.1", 0)) as free:
        url = f"https://localhost:{free.getsockname()[1]}"
    (tmp_path / "Caddyfile").write_text(ON_LOOPBACK % (DEPLOY / "Caddyfile"))
    variables = {
        **dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(tmp_path)),
        "PATH": os.environ["PATH"],
        "DOMAIN": url,
        "SERVERS": " ".join(server.url for server in servers),
    }
    proxy = await asyncio.create_subprocess_exec(caddy, "run", cwd=tmp_path, env=variables)
    try:
        await eventually(lambda: list(tmp_path.glob("caddy/certificates/local/localhost/*.json")))
        trust = ssl.create_default_context(cafile=tmp_path / "caddy/pki/authorities/local/root.crt")

        def coming_from(address):
            return aiohttp.ClientSession(connector=aiohttp.TCPConnector(ssl=trust, local_addr=(address, 0)))

        async with coming_from("127.0.0.2") as one, coming_from("127.0.0.3") as another:
            await use_the_site(Api(one, url), Api(another, url), servers)
    finally:
        proxy.terminate()
        await proxy.wait()


async def use_the_site(site, neighbour, servers):
    async def is_up():
        with suppress(aiohttp.ClientError):
            return await site.get("/healthz", root="")

    await eventually(is_up)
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

    await servers[1].stop()
    assert (await site.send("GET", table.path)).refusal == (503, "unavailable")
