"""The README's commands work as they are printed, and every link between the pages leads somewhere."""

import asyncio
import os
import re
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


async def test_the_game_from_the_shell(server):
    section = (ROOT / "README.md").read_text().split("## A game from the shell")[1]
    script = re.search(r"```sh\n(.*?)```", section, re.DOTALL)[1]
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


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_every_link_leads_to_a_page_and_every_page_is_in_the_readme():
    pages = sorted(ROOT.glob("docs/*.md"))
    broken = []
    for page in [ROOT / "README.md", *pages]:
        for target, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text()):
            linked = page.parent / target if target else page
            if not linked.exists() or (anchor and anchor not in anchors(linked)):
                broken.append(f"{page.name}: {target}#{anchor}")
    assert broken == []
    assert [
        page.name for page in pages if f"(docs/{page.name})" not in (ROOT / "README.md").read_text()
    ] == []
