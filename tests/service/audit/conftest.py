"""An auditor who comes back to one server, with the same files each time."""

import json

import pytest

from tests.support.commands import run_beside


class Auditor:
    def __init__(self, server, state):
        self.server, self.state, self.notebook = server, state, state.with_name(f"{state.name}.notebook")

    async def run(self, *options):
        await self.server.site.follower.settle()
        return await run_beside("audit", self.server.url, "--state", self.state, *options)

    async def full(self, *options):
        result = await self.run("--json", *options)
        assert result.stdout, result.output
        report = json.loads(result.stdout)
        assert result.exit_code == (0 if report["sound"] else 1), result.output
        return report

    async def new(self, sample=0):
        return await self.full("--new", "--sample", sample)


@pytest.fixture
def new_auditor(server, tmp_path):
    return lambda name: Auditor(server, tmp_path / f"{name}.json")


@pytest.fixture
def auditor(new_auditor):
    return new_auditor("audit")
