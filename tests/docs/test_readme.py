"""The README's commands work as they are printed, and its figures are those of docs/measurements.md."""

import asyncio
import os
import re
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


def section(title):
    return (ROOT / "README.md").read_text().split(f"\n## {title}\n")[1].split("\n## ")[0]


def figures(text):
    return set(re.findall(r"\d+(?:[.,]\d+)*%?", text))


async def test_the_game_from_the_shell(server):
    script = re.search(r"```sh\n(.*?)```", section("A game from the shell"), re.DOTALL)[1]
    shell = await asyncio.create_subprocess_exec(
        "bash",
        *("-eo", "pipefail", "-c", script),
        cwd=ROOT,
        env=os.environ
        | {"API": f"{server.url}/api/v1", "PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"},
        stdout=asyncio.subprocess.PIPE,
    )
    output = (await shell.communicate())[0].decode()
    assert shell.returncode == 0
    assert output.startswith("open\nplaying\nvortejo receipt 1\n")
    assert "\nsurrender\n" in output
    assert "Ana" in output
    assert "SOUND" in output


def test_every_headline_figure_is_among_the_measurements():
    headlines = figures(section("Figures"))
    assert headlines
    assert headlines - figures((ROOT / "docs/measurements.md").read_text()) == set()
