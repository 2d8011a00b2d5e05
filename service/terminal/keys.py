"""Talks to the player about keys: the recovery code, the lock, and actions that may not be theirs."""

import sys
from contextlib import suppress
from typing import Literal, TypeAlias, assert_never

import click
from rich.console import Console

from projections.verify.wording import short_key
from service.client.key_watch import Doubt
from service.client.keyring import Keyring
from service.client.recovery_code import read_recovery_code, recovery_code
from service.client.table import Table
from service.input_files import STANDARD_INPUT, read_text
from service.terminal.screen import say

KeyTask: TypeAlias = Literal["show", "take", "lock", "unlock"]

LONGEST_CODE = 4000


def manage_key(console: Console, keyring: Keyring, task: KeyTask) -> None:
    match task:
        case "show":
            key = keyring.key()
            say(console, f"The recovery code of your key {short_key(key.public)}:")
            say(console, recovery_code(key), "bold")
            say(console, "Write it down, and show it to nobody: whoever has it can sign as you.")
            keyring.note_code_shown()
        case "take":
            keyring.take(key := read_recovery_code(_typed_code()))
            say(console, f"You now sign with the key {short_key(key.public)}.")
        case "lock" | "unlock":
            keyring.set_locks(task == "lock")
        case _:
            assert_never(task)
    if keyring.locks():
        say(
            console,
            "Games that you join here from now on are locked to your key. To stop that: --my-key unlock",
        )
    else:
        say(console, "Games that you join here from now on are not locked. To lock them: --my-key lock")


def ask_about_doubts(console: Console, table: Table) -> None:
    """A script is only warned, since its next line is a move and no answer."""
    for doubt in table.keys.doubts(table.checked):
        say(console, _described(doubt), "bold yellow")
        if not sys.stdin.isatty():
            say(console, "Was this you? To answer, come back to the game in a terminal.", "yellow")
            continue
        answer = ""
        with suppress(EOFError):
            answer = input("Was this you? [yes/no/Enter to decide later] ")
        match answer.strip().lower():
            case "y" | "yes":
                table.keys.acknowledge(doubt)
            case "n" | "no":
                table.keys.deny(doubt)
                advice = "Change your password, and dispute the game once it is over."
                say(console, f"Then it was the operator, or someone who can sign in as you. {advice}")


def _described(doubt: Doubt) -> str:
    events = f"event{'s' if doubt.seqs[1:] else ''} {', '.join(map(str, doubt.seqs))}"
    how = (
        f"with the key {short_key(doubt.key)}, which is not known here" if doubt.key else "with no signature"
    )
    return f"Someone has acted in your seat {how} ({events})."


def _typed_code() -> str:
    """Never from an argument, which the shell's history and the list of processes would keep."""
    if sys.stdin.isatty():
        return str(click.prompt("Recovery code", hide_input=True))
    return read_text(STANDARD_INPUT, LONGEST_CODE)
