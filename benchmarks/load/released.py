"""Takes the first release out of the project's history, to be run beside today's code."""

import subprocess
from pathlib import Path

RELEASED = "4a034d3"
ROOT = Path(__file__).parents[2]


def check_out(folder: Path, commit: str = RELEASED) -> Path | None:
    """None in a copy of the project that lacks the commit."""
    try:
        archive = subprocess.run(["git", "archive", commit], cwd=ROOT, capture_output=True, check=True)
    except (OSError, subprocess.CalledProcessError):
        return None
    folder.mkdir()
    subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
    return folder
