"""Runs `vortejo` and other Python programs as processes, beside servers that run in the test's own loop."""

import asyncio
import os
import sys
from asyncio.subprocess import PIPE, STDOUT
from contextlib import asynccontextmanager, suppress


@asynccontextmanager
async def running(*arguments, **variables):
    """Python with these arguments. Its two outputs are merged, and it is killed if it outlives the block."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("VORTEJO_")}
    plain = {"PYTHONUTF8": "1", "COLUMNS": "80", "FORCE_COLOR": "", "no_proxy": "*"}
    process = await asyncio.create_subprocess_exec(
        sys.executable,
        *map(str, arguments),
        stdin=PIPE,
        stdout=PIPE,
        stderr=STDOUT,
        env=inherited | plain | variables,
    )
    try:
        yield process
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        await process.wait()


async def vortejo(*arguments, typed=""):
    """Its exit status and output."""
    async with running("-m", "service", *arguments) as process:
        output, _ = await process.communicate(typed.encode())
        return process.returncode, output.decode()


async def read_until(process, wanted):
    """The output up to the end of the first line that holds `wanted`."""
    output = ""
    while wanted not in output:
        line = await process.stdout.readline()
        assert line, output
        output += line.decode()
    return output
