"""Draws a record: every turn with its working, then the position that they lead to."""

from functools import partial

from msgspec.structs import replace
from rich.console import Console

from dictionaries.rows import printable
from events.entry import read_entry
from events.event import PlayerId
from events.game import GameCreated, Seat
from games.evolve import fold
from games.racks import FACE_DOWN
from games.state import Game
from projections.record import Record
from projections.turns import turns
from projections.verify import Fault, examine
from projections.verify.links import Link
from projections.view import Names, View, view
from service.errors import Unusable
from service.terminal.position import draw_position, heading, outcome, seat_names
from service.terminal.turn_list import draw_turn, last_laid


def draw_record(console: Console, record: Record, seq: int | None = None) -> None:
    """After event `seq`, or the last. Only events that the verifier finds sound are drawn."""
    verdict, links = examine(record)
    if seq is not None and seq > verdict.events:
        raise Unusable(f"--seq is {seq}, but the record's last event is {verdict.events}.")
    if verdict.fault and not (seq and verdict.fault.seq and seq < verdict.fault.seq):
        raise Unusable(_damage(verdict.fault))
    if not isinstance(links[0].event, GameCreated):
        raise Unusable("This is not the record of a game, so there is no board to draw.")
    history = [read_entry(link.entry) for link in links[:seq]]
    game = fold(recorded.event for recorded in history)
    names = {PlayerId(player): name for player, name in record.names.items()}
    seen = _with_known_racks(game, links[0], names)
    played = turns(history)

    console.print(heading(seen))
    console.print()
    for turn in played:
        draw_turn(console, turn, seat_names(seen))
    console.print()
    draw_position(console, seen, last_laid(played))
    console.print()
    console.print(f"After event {len(history)} of {verdict.events}.", style="dim")
    console.print(outcome(seen), style="bold")


def _with_known_racks(game: Game, first: Link, names: Names) -> View:
    """A record of a game in progress opens one player's rack at most."""
    known = [Seat(seat) for seat, rack in enumerate(game.racks) if FACE_DOWN not in rack]
    shown = partial(view, game, first.envelope.stream, first.hash, names)
    public = shown(None)
    seats = [
        shown(Seat(seat)).seats[seat] if seat in known else each for seat, each in enumerate(public.seats)
    ]
    return replace(public, seats=seats)


def _damage(fault: Fault) -> str:
    where = f" at event {fault.seq}" if fault.seq else ""
    before = f", and --seq {fault.seq - 1} draws what came before" if fault.seq and fault.seq > 1 else ""
    return printable(f"The record is damaged{where}. {fault.detail} `vortejo verify` says more{before}.")
