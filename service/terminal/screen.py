"""A console that reads no markup into what it prints, and survives a terminal without Unicode."""

import io
import sys

from rich.console import Console

from dictionaries.rows import printable


def open_console() -> Console:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    return Console(markup=False, emoji=False, highlight=False)


def say(console: Console, text: str, style: str = "") -> None:
    """One line that may quote a record or a server. The terminal wraps it, so a path can be copied whole."""
    console.print(printable(text), style=style, soft_wrap=True)


def agrees(question: str) -> bool:
    return input(f"{question} [y/N] ").strip().lower() in ("y", "yes")
