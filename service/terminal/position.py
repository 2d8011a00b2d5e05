"""Draws a view of a game: its heading, board, seats and result."""

from collections.abc import Collection, Iterator
from itertools import zip_longest

from msgspec.structs import replace
from rich.console import Console
from rich.text import Text

from dictionaries.rows import printable
from events.game import EndReason, Seat, Square
from games.rulesets import ruleset
from projections.view import Person, RackTile, View, marked_name
from service.people.names import LONGEST_NAME
from service.terminal import triangles
from service.terminal.durations import spell_duration
from service.terminal.squares import TILE_STYLE, draw_squares, squares_key

LINES_BESIDES_BOARD = 8
GUTTER = 2
_FACING = {"up": "▲", "down": "▼", "either": "◆"}
_ENDINGS: dict[EndReason, str] = {
    "out": "the last tile was laid",
    "passes": "the players passed",
    "turns": "the limit of turns was reached",
    "surrender": "by surrender",
    "timeout": "on time",
}


def seat_names(view: View) -> list[str]:
    """As on the page, a bot after the first has its seat's number. So has any other name that repeats."""
    names = [_shown_name(seat.player) if seat.player else "(empty)" for seat in view.seats]
    later_bots = {at for at, seat in enumerate(view.seats) if at and seat.player and seat.player.bot}
    return [
        f"{name} #{at + 1}" if at in later_bots or name in names[:at] else name
        for at, name in enumerate(names)
    ]


def heading(view: View) -> Text:
    options = "".join(f", {name} {value}" for name, value in view.options.items())
    terms = f" {view.id}: dictionary {view.dictionary.name}{options}"
    return Text.assemble((ruleset(view.ruleset, view.rules).profile.title, "bold"), printable(terms))


def draw_position(console: Console, view: View, fresh: Collection[Square] = ()) -> None:
    """The seats go beside the board where they fit, so that a turn fits a small terminal."""
    board, key = _board(console, view, fresh)
    seats = list(_seats(view))
    left = max(line.cell_len for line in board) + GUTTER
    if left + max(line.cell_len for line in seats) <= console.width:
        lines = [
            Text.assemble(row, " " * (left - row.cell_len), beside)
            for row, beside in zip_longest(board, seats, fillvalue=Text())
        ]
    else:
        lines = [*board, *seats]
    for line in lines:
        line.rstrip()
        console.print(line, soft_wrap=True)
    if key:
        console.print("\n".join(_filled(key, console.width)), style="dim")


def outcome(view: View) -> str:
    """One sentence on how the game stands."""
    names = seat_names(view)
    if view.status == "cancelled":
        return "The game was cancelled."
    if view.result is None:
        return "The game has not started." if view.to_move is None else f"{names[view.to_move]} is to move."
    winners = [names[seat] for seat in view.result.winners]
    match winners:
        case []:
            verdict = "Nobody wins"
        case [winner]:
            verdict = f"{winner} wins"
        case [*others, last]:
            verdict = f"{', '.join(others)} and {last} share the win"
    scores = "–".join(str(seat.score) for seat in view.seats)
    ruling = ", after an arbiter's ruling" if view.result.ruling else ""
    return f"Game over ({_ENDINGS[view.result.reason]}), {scores}. {verdict}{ruling}."


def _shown_name(player: Person) -> str:
    return printable(marked_name(replace(player, name=player.name[:LONGEST_NAME])))


def _board(console: Console, view: View, fresh: Collection[Square]) -> tuple[list[Text], list[str]]:
    board = ruleset(view.ruleset, view.rules).profile.board
    laid = {tile.square: tile for tile in view.board}
    if board.shape == "squares":
        return draw_squares(board, laid, view.bonuses, fresh), squares_key(board, laid, view.bonuses)
    needed = triangles.height(board, triangles.LARGE) + LINES_BESIDES_BOARD
    stamps = triangles.SMALL if console.is_terminal and console.height < needed else triangles.LARGE
    return triangles.draw_triangles(board, laid, fresh, stamps), []


def _seats(view: View) -> Iterator[Text]:
    yield Text(f"  Turn {view.turn}, pool {view.pool}", "dim")
    for number, (name, seat) in enumerate(zip(seat_names(view), view.seats, strict=True)):
        if len(view.seats) <= 4:
            yield Text()
        yield Text.assemble("> " if number == view.to_move else "  ", (name, "bold"), f": {seat.score}")
        if seat.rack:
            yield from _rack(seat.rack)
        elif seat.tiles:
            yield Text(f"  {seat.tiles} unseen", "dim")
        if seat.bank or view.bank_seconds:
            yield Text(f"  bank {spell_duration(seat.bank or 0)}", "dim")
        if note := _note(view, Seat(number)):
            yield Text(f"  {note}", "dim")


def _note(view: View, seat: Seat) -> str:
    if view.result and view.result.adjustments[seat]:
        return f"{view.result.adjustments[seat]:+} for tiles left"
    has_won = view.result is not None and seat in view.result.winners  # by a ruling, if they are out
    return "out" if view.seats[seat].out and not has_won else ""


def _rack(rack: list[RackTile]) -> Iterator[Text]:
    """Each tile has its facing beside it, or else its value below it."""
    faces = [printable(tile.letter) + (_FACING[tile.faces] if tile.faces else "") for tile in rack]
    yield Text(" ") + Text().join(Text(f" {face} ", TILE_STYLE) for face in faces)
    if not any(tile.faces for tile in rack):
        yield Text("  " + "".join(f"{tile.value:<3}" for tile in rack).rstrip(), "dim")


def _filled(entries: list[str], width: int) -> list[str]:
    lines = [entries[0]]
    for entry in entries[1:]:
        if len(lines[-1]) + 3 + len(entry) <= width:
            lines[-1] += f"   {entry}"
        else:
            lines.append(entry)
    return lines
