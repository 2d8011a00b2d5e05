"""Tells a player who is leaving a game where their proof is, and what they can do with it."""

import shlex
from pathlib import Path

from rich.console import Console

from service.client.table import Table
from service.terminal.screen import say


def say_where_saved(
    console: Console, table: Table, path: Path | None, again: str, *, is_sound: bool = True
) -> None:
    """`again` is the command that comes back to this game."""
    has_stamps = bool(table.stamps())
    if path:
        witnesses = (part for key in table.witness_keys() for part in ("--witness", str(key)))
        verify = shlex.join(["vortejo", "verify", str(path), *witnesses])
        say(console, f"The record is saved with your receipts{' and stamps' if has_stamps else ''}: {verify}")
    if not is_sound or has_stamps or table.keys.denied(table.id):
        how = f"To dispute the game{' with your stamps' if has_stamps else ''}, within 14 days of its end"
        say(console, f'{how}: {again} --dispute "what happened"')
