"""Writes the standings and the cross-table as one CSV file that a spreadsheet cannot misread."""

import csv
import io
import re
from collections.abc import Mapping

from events.event import PlayerId
from projections.tournament.tables import Cell
from projections.tournament.view import TournamentView

_FIGURES = (
    "wins",
    "spread",
    "head_to_head",
    "opposition",
    "score",
    "won",
    "drawn",
    "lost",
    "byes",
    "walkovers",
)
_TRUTH_OR_DATE = re.compile(
    r"true|false|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[ ./-]*\d[\d ,./-]*", re.IGNORECASE
)


def standings_csv(view: TournamentView) -> bytes:
    file = io.StringIO()
    # The name is quoted and comes first, so it stays whole even where the separator is taken to be `;`.
    writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
    rounds = [f"round {played.round}" for played in view.rounds]
    has_bots = any(row.player.automated for row in view.standings)
    last = ["bot"] if has_bots else []  # After the rounds, so that no other column moves.
    writer.writerow(["player", "number", "place", *_FIGURES, "status", "provisional", *rounds, *last])
    numbers = {row.player.id: number for number, row in enumerate(view.standings, 1)}
    for row, crossed in zip(view.standings, view.cross_table, strict=True):
        writer.writerow(
            [
                as_text(row.player.name),
                numbers[row.player.id],
                row.place,
                *(_shortest(getattr(row, figure)) for figure in _FIGURES),
                row.status,
                _yes_or_no(view.provisional),
                *(_spelled(cell, numbers) for cell in crossed.rounds),
                *([_yes_or_no(row.player.automated)] if has_bots else []),
            ]
        )
    return file.getvalue().encode("utf-8-sig")  # Without the mark, Excel takes Ĉ for two other letters.


def as_text(name: str) -> str:
    """An apostrophe goes before whatever could be run as a formula, or turned into a number or a date."""
    return name if name[:1].isalpha() and not _TRUTH_OR_DATE.fullmatch(name) else f"'{name}"


def _yes_or_no(truth: bool) -> str:
    return "yes" if truth else "no"


def _shortest(figure: float) -> float:
    return int(figure) if figure == int(figure) else figure


def _spelled(cell: Cell | None, numbers: Mapping[PlayerId, int]) -> str:
    if cell is None or cell.opponent is None:
        return cell.result if cell else ""
    spread = f" ({cell.spread:+})" if cell.result in ("won", "lost") else ""
    return f"{cell.result} v {numbers.get(cell.opponent, '?')}{spread}"
