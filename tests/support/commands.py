"""Runs a command against a server of this process."""

import asyncio

from click.testing import CliRunner

from service.cli.main import vortejo


def run(*arguments, stdin=None):
    return CliRunner().invoke(vortejo, [*map(str, arguments)], stdin, catch_exceptions=False)


async def run_beside(*arguments):
    """In a thread, since a command has an event loop of its own and the server needs this one."""
    return await asyncio.to_thread(run, *arguments)


async def audited(server, tmp_path):
    await server.site.follower.settle()
    result = await run_beside("audit", server.url, "--state", tmp_path / "audit.json")
    return result.exit_code, result.output
