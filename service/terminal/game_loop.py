"""Plays one game in the terminal: draws it, reads the player's moves and waits for the others'."""

import select
import sys
import time

from rich.console import Console

from events.game import GameCreated
from games.actions import PassAction, PlaceAction, Placement, SurrenderAction, SwapAction
from games.rulesets import ruleset
from projections.view import View
from service.client.connection import Refused
from service.client.table import Table
from service.terminal.position import draw_position, heading, outcome, seat_names
from service.terminal.screen import say
from service.terminal.turn_list import draw_turn, draw_working, last_laid
from service.terminal.typed import Lay, LookUp, NotUnderstood, Swap, help_lines, how_to_lay, read_line

FIRST_POLL_SECONDS = 0.05
SLOWEST_POLL_SECONDS = 2
TURNS_RECALLED = 8


class GameLoop:
    def __init__(self, console: Console, table: Table, terms: GameCreated) -> None:
        self._console = console
        self._table = table
        self._terms = terms
        self._profile = ruleset(terms.ruleset, terms.rules).profile
        self._told = 0  # the last event whose turn has been listed
        self._drawn = 0  # the event at which the board was last drawn

    def play(self) -> View:
        """Until the game is over. Raises EOFError if the player leaves before."""
        view = self._table.view()
        self._console.print(heading(view))
        self._console.print(f"{how_to_lay(self._profile)} Type help for more.")
        while view.status in ("open", "playing"):
            self._show(view)
            if self._is_my_turn(view) or self._wait(view):
                self._obey(view)
            view = self._table.view()
        self._show(view)
        return view

    def _is_my_turn(self, view: View) -> bool:
        mover = None if view.to_move is None else view.seats[view.to_move].player
        return mover is not None and mover.id == self._table.player

    def _show(self, view: View) -> None:
        """The board is not drawn for a bot's turn, which is over in a moment."""
        if view.seq == self._drawn:
            return
        turns = [turn for turn in self._table.turns() if turn.last_seq <= view.seq]
        for turn in [turn for turn in turns if turn.last_seq > self._told][-TURNS_RECALLED:]:
            draw_turn(self._console, turn, seat_names(view))
        mover = None if view.to_move is None else view.seats[view.to_move].player
        if view.status == "open":
            free = sum(seat.player is None for seat in view.seats)
            self._console.print(f"Waiting for {free} more to join.")
        elif not (mover and mover.bot and self._told):
            self._console.print()
            draw_position(self._console, view, last_laid(turns))
            until = f" Time runs out at {view.deadline[:19].replace('T', ' ')} UTC." if view.deadline else ""
            say(self._console, ("Your move." if self._is_my_turn(view) else outcome(view)) + until, "bold")
        self._told = self._drawn = view.seq

    def _wait(self, view: View) -> bool:
        """Until the game moves on, or (True) a line is typed. A script's lines wait for its turn."""
        seconds = FIRST_POLL_SECONDS
        while True:
            if not sys.stdin.isatty():
                time.sleep(seconds)
            elif select.select([sys.stdin], [], [], seconds)[0]:
                return True
            if self._table.view().seq != view.seq:
                return False
            seconds = min(1.3 * seconds, SLOWEST_POLL_SECONDS)

    def _typed(self, view: View) -> str:
        """A line typed during the wait is on the screen already, and `input` would show it again."""
        if self._is_my_turn(view):
            return input("> ")
        return sys.stdin.readline() or "quit"

    def _obey(self, view: View) -> None:
        table, turn = self._table, max(view.turn, 1)
        try:
            match read_line(self._typed(view), self._terms.alphabet):
                case Lay(at, word, is_trial=True):
                    play = table.preview(Placement(at=at, word=word))
                    draw_working(self._console, play)
                    self._console.print(f"That would score {play.score} by what you can see.")
                case Lay(at, word):
                    table.act(PlaceAction(turn=turn, at=at, word=word))
                case Swap(letters):
                    table.act(SwapAction(turn, letters))
                case LookUp(word):
                    self._look_up(word)
                case "pass":
                    table.act(PassAction(turn))
                case "surrender":
                    if input("Surrender, and lose the game? [y/N] ").strip().lower() in ("y", "yes"):
                        table.act(SurrenderAction())
                case "cancel":
                    table.cancel()
                case "board":
                    self._drawn = 0
                case "help":
                    self._console.print("\n".join(help_lines(self._profile)))
                case "quit":
                    raise EOFError
        except (NotUnderstood, Refused) as refusal:
            say(self._console, str(refusal), "red")
        except UnicodeDecodeError:
            say(self._console, "That line is not in your terminal's encoding.", "red")

    def _look_up(self, typed: str) -> None:
        found = self._table.look_up(self._terms.dictionary.name, typed)
        more = found.gloss if found.valid else found.reason
        verdict = f"{found.word.upper()} is {'a word' if found.valid else 'not a word'}"
        say(self._console, f"{verdict}: {more}" if more else f"{verdict}.")
