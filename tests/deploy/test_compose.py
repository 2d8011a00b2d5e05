"""deploy/compose, as Compose itself reads it. No container is started."""

import json
import os
import re
import subprocess

import pytest
import yaml

from service.keys.key_file import read_key
from tests.support.processes import ROOT, Processes

pytestmark = pytest.mark.slow

FIRST_RELEASES_SETTINGS = "DOMAIN=words.example.org\nPOSTGRES_PASSWORD=secret\n"


@pytest.fixture
def services_with(compose, tmp_path):
    def read(settings):
        (tmp_path / "chosen.env").write_text(settings)
        command = [compose, "--env-file", tmp_path / "chosen.env", "config", "--format", "json"]
        printed = subprocess.check_output(command, cwd=ROOT / "deploy/compose", env={"HOME": str(tmp_path)})
        return json.loads(printed)["services"]

    return read


@pytest.fixture
def new_site(services_with, tmp_path):
    """With the .env that the manual's recipe writes."""
    [recipe] = re.findall(
        r"cd deploy/compose\n(.*?)docker compose up", (ROOT / "docs/operating.md").read_text(), re.S
    )
    subprocess.run(["sh", "-ec", recipe], cwd=tmp_path, env={"PATH": os.environ["PATH"]}, check=True)
    return services_with((tmp_path / ".env").read_text())


@pytest.fixture
def origin_under(database_url, tmp_path, monkeypatch):
    """Starts a real server with a service's variables, apart from where the database is."""

    async def start(service):
        with monkeypatch.context() as patch:
            for name, value in service["environment"].items():
                patch.setenv(name, value)
            processes = Processes(tmp_path)
        async with processes as run:
            await run.serve("--database-url", database_url)
            return read_key(run.key_file).name

    return start


def test_prometheus_can_reach_every_server_and_only_this_machine_can_reach_it(new_site):
    prometheus = new_site["prometheus"]
    [mount] = [volume for volume in prometheus["volumes"] if volume["type"] == "bind"]
    path = prometheus["command"][0].replace(f"--config.file={mount['target']}", mount["source"])
    [job] = yaml.safe_load((ROOT / path).read_text())["scrape_configs"]
    servers = [name for name in new_site if "build" in new_site[name]]
    assert job["static_configs"] == [{"targets": [f"{name}:8080" for name in servers]}]
    assert all(new_site[name]["networks"].keys() & prometheus["networks"].keys() for name in servers)
    assert [port["host_ip"] for port in prometheus["ports"]] == ["127.0.0.1"]


async def test_a_new_site_has_its_domain_as_origin(new_site, origin_under):
    assert await origin_under(new_site["server-1"]) == "words.example.org"


async def test_a_site_that_upgrades_keeps_its_origin_and_its_services(services_with, origin_under, server):
    services = services_with(FIRST_RELEASES_SETTINGS)
    assert services.keys() == {"postgres", "proxy", "server-1", "server-2"}
    assert await origin_under(services["server-1"]) == server.site.signer.name != "words.example.org"
