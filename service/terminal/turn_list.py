"""Draws what the players did, each word's score with its working."""

from collections.abc import Iterator, Sequence
from typing import assert_never

from rich.console import Console
from rich.text import Text

from dictionaries.rows import printable
from events.game import Square
from games.grid import coordinate
from projections.turns import Play, Turn
from service.terminal.squares import BONUS_NAMES

INDENT = 5


def draw_turn(console: Console, turn: Turn, names: Sequence[str]) -> None:
    line = Text.assemble((f"{turn.turn:>3}. ", "dim"), (names[turn.seat], "bold"), f" {_deed(turn)}")
    console.print(line + Text(f"  (seq {turn.last_seq})", "dim"))
    if turn.play:
        draw_working(console, turn.play)


def draw_working(console: Console, play: Play) -> None:
    for line in _working(play):
        for part in Text(printable(line)).wrap(console, max(console.width - INDENT, 20)):
            part.rstrip()
            console.print(Text(" " * INDENT) + part)


def last_laid(turns: Sequence[Turn]) -> set[Square]:
    plays = [turn.play for turn in turns if turn.play]
    return {tile.square for tile in plays[-1].tiles} if plays else set()


def _deed(turn: Turn) -> str:
    match turn.type:
        case "place":
            assert turn.play
            [first, *others] = turn.play.tiles
            laid = f"{1 + len(others)} tiles" if others else f"{printable(first.letter)} on {first.square}"
            return f"lays {laid} for {turn.play.score}, total {turn.scores[turn.seat]}"
        case "swap":
            return f"swaps {turn.swapped} tile{'' if turn.swapped == 1 else 's'}"
        case "pass":
            return "passes"
        case "surrender":
            return "surrenders"
        case "timeout":
            return "runs out of time"
        case _:
            assert_never(turn.type)


def _working(play: Play) -> Iterator[str]:
    for word in play.words:
        yield f"{coordinate(word.square, word.direction):<3} {word.word}  {word.working} = {word.score}"
    if play.full_rack:
        yield f"the whole rack: +{play.full_rack}"
    if play.bonuses:
        yield "covers " + ", ".join(
            f"{square} {BONUS_NAMES[bonus]}" for square, bonus in play.bonuses.items()
        )
