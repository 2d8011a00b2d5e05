"""Puts a verdict into lines that a player can read."""

import sys
from collections.abc import Iterable, Mapping

import click

from dictionaries.rows import excerpt, printable
from events.formats import SIGNED_FORMAT
from projections.verify import Fault, Verdict

NOBODY_SIGNS = "Who moved is not proved: this record has format 1, in which players do not sign."
_UNLESS = {"cut_off": ", unless the record is the older", "time": ", unless the witness's clock was wrong"}


def verdict_lines(verdict: Verdict, names: Mapping[str, str] | None = None) -> list[str]:
    subject = " ".join(filter(None, dict.fromkeys([verdict.kind, verdict.stream])))
    of = f" of {subject}" if subject else ""
    if verdict.fault:
        lines = [f"NOT SOUND: the record{of} has a fault.", "", *fault_lines(verdict.fault)]
        if verdict.fault.against_operator and any(r.code == "key_from_record" for r in verdict.unchecked):
            lines.append(f"That holds if the server's key is {verdict.key}")
        for receipt in verdict.contradicted[:1]:
            lines += ["", "The record contradicts this receipt:", "", *receipt.splitlines()]
        return lines
    so_far = " in what could be checked" if verdict.unchecked else ""
    lines = [f"SOUND: the record{of} has no fault{so_far}.", "", verdict.summary or ""]
    for seat, player in enumerate(verdict.players):
        role = f"Seat {seat}" if verdict.kind == "game" else "Entrant"
        called = f", whom the file calls {excerpt(names[player])}" if names and player in names else ""
        lines.append(f"  {role}: {player[:60]}{called}")
    return [
        *lines,
        *listed("Checked", (remark.detail for remark in verdict.checked)),
        *listed("Could not be checked", (remark.detail for remark in verdict.unchecked)),
        *listed("Worth knowing", (remark.detail for remark in verdict.notes)),
        *(["", NOBODY_SIGNS] if verdict.format < SIGNED_FORMAT and any(verdict.signers) else []),
    ]


def fault_lines(fault: Fault) -> list[str]:
    lines = [f"Event {fault.seq}: {fault.detail}" if fault.seq else fault.detail]
    if fault.recorded is not None:
        lines.append(f"  Recorded: {fault.recorded}")
    if fault.right is not None:
        lines.append(f"  Right:    {fault.right}")
    if fault.against_operator:
        signed = "this record" if fault.code in ("rule", "time") else "both the record and the receipt"
        unless = _UNLESS.get(fault.code, "")
        lines.append(
            f"The server signed {signed}. Keep what you have: it is proof against the operator{unless}."
        )
    return lines


def listed(title: str, points: Iterable[str]) -> list[str]:
    items = [f"  - {point}" for point in points]
    return ["", f"{title}:", *items] if items else []


def say(lines: Iterable[str]) -> None:
    """The lines quote a stranger's file, so the terminal gets no control character from them."""
    text = "\n".join(map(printable, lines))
    encoding = sys.stdout.encoding or "utf-8"
    click.echo(text.encode(encoding, "backslashreplace").decode(encoding))
