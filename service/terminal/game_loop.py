"""Plays one game in the terminal: draws it, reads the player's moves and waits for the others'."""

import select
import sys
import time
from collections.abc import Mapping
from contextlib import suppress
from typing import Literal, TypeAlias

from rich.console import Console

from games.actions import Action, PassAction, PlaceAction, Placement, SurrenderAction, SwapAction
from games.allowed_words import takes_requests
from games.crossword.rules import NotInDictionary
from games.exact_forms import AllowForm, TimeForm
from games.refusals import Refusal
from games.rulesets import ruleset
from projections.view import View
from service.client.connection import Refused, Unanswered
from service.client.table import LockedOut, Table
from service.terminal.banks import gift_lines, gift_meant, time_left
from service.terminal.keys import ask_about_doubts
from service.terminal.position import draw_position, heading, outcome, seat_names
from service.terminal.screen import agrees, say
from service.terminal.talk import TalkNews, line_of
from service.terminal.turn_list import draw_turn, draw_working, last_laid
from service.terminal.typed import (
    AboutWord,
    Give,
    Lay,
    LookUp,
    NotUnderstood,
    Say,
    Swap,
    help_lines,
    how_to_lay,
    read_line,
)
from service.terminal.word_requests import WARNING, WordNews, allowance_lines

FIRST_POLL_SECONDS = 0.05
SLOWEST_POLL_SECONDS = 2
TURNS_RECALLED = 8

Change: TypeAlias = Action | TimeForm | AllowForm | Literal["cancel"]


class GameLoop:
    def __init__(self, console: Console, table: Table) -> None:
        self._console = console
        self._table = table
        self._terms = table.checked.game.terms
        self._profile = ruleset(self._terms.ruleset, self._terms.rules).profile
        self._word_news = WordNews(table)
        self._talk_news = TalkNews(table, is_watched=console.is_terminal)
        self._told = 0  # the last event whose turn has been listed
        self._drawn = 0  # the event at which the board was last drawn

    def play(self) -> None:
        """Until the game is over. Raises EOFError if the player leaves before."""
        table = self._table
        self._console.print(heading(table.view()))
        self._console.print(f"{how_to_lay(self._profile)} Type help for more.")
        while not table.checked.game.is_over:
            self._show(view := table.view())
            if self._is_my_turn() or self._wait():
                self._obey(view)
            else:
                table.refresh()
        with suppress(KeyboardInterrupt):  # It leaves a question, since there is no game left to leave.
            self._show(table.view())

    def _is_my_turn(self) -> bool:
        return self._table.checked.awaits(self._table.player)

    def _show(self, view: View) -> None:
        """The board is not drawn for a bot's turn, which is over in a moment."""
        if view.seq == self._drawn:
            return
        turns = self._table.checked.turns()
        for turn in [turn for turn in turns if turn.last_seq > self._told][-TURNS_RECALLED:]:
            draw_turn(self._console, turn, seat_names(view))
        self._tell(gift_lines(self._table.checked, view, self._told)[-TURNS_RECALLED:])
        self._tell(allowance_lines(self._table, view, self._told))
        mover = None if view.to_move is None else view.seats[view.to_move].player
        if view.status == "open":
            free = sum(seat.player is None for seat in view.seats)
            self._console.print(f"Waiting for {free} more to join.")
        elif not (mover and mover.bot and self._told):
            self._console.print()
            draw_position(self._console, view, last_laid(turns))
            until = time_left(view)
            say(self._console, ("Your move." if self._is_my_turn() else outcome(view)) + until, "bold")
            if view.ending_moves:
                say(self._console, f"A {' or a '.join(view.ending_moves)} now ends the game.", "yellow")
            self._tell_news()
        ask_about_doubts(self._console, self._table)
        self._told = self._drawn = view.seq

    def _tell(self, lines: list[str], style: str = "") -> None:
        for line in lines:
            say(self._console, line, style)

    def _tell_news(self) -> None:
        self._tell(self._word_news.fresh_lines(), "yellow")
        self._tell(self._talk_news.fresh_lines(), "cyan")

    def _wait(self) -> bool:
        """Until the game moves on, or (True) a line is typed. A script's lines wait for its turn."""
        seconds = FIRST_POLL_SECONDS
        while True:
            if not sys.stdin.isatty():
                time.sleep(seconds)
            elif select.select([sys.stdin], [], [], seconds)[0]:
                return True
            if self._table.has_moved_on():
                return False
            if seconds == SLOWEST_POLL_SECONDS:
                self._tell_news()
            seconds = min(1.3 * seconds, SLOWEST_POLL_SECONDS)

    def _typed(self) -> str:
        """A line typed during the wait is on the screen already, and `input` would show it again."""
        if self._is_my_turn():
            return input("> ")
        return sys.stdin.readline() or "quit"

    def _obey(self, view: View) -> None:
        """A line that changes nothing is never retried, so that a move can follow it and be stamped."""
        change = None
        try:
            change = self._read_change(view)
        except (NotUnderstood, Refused, Unanswered) as failure:
            say(self._console, str(failure), "red")
        except UnicodeDecodeError:
            say(self._console, "That line is not in your terminal's encoding.", "red")
        if change:
            self._make(change)

    def _read_change(self, view: View) -> Change | None:
        """A line that changes nothing is answered here."""
        turn = max(view.turn, 1)
        match read_line(self._typed(), self._terms.alphabet):
            case Lay(at, word, is_trial=True):
                play = self._table.preview(Placement(at=at, word=word))
                draw_working(self._console, play)
                self._console.print(f"That would score {play.score} by what you can see.")
            case Lay(at, word):
                if self._word_news.is_awaiting:
                    self._table.catch_up()
                return PlaceAction(turn=turn, at=at, word=word)
            case Swap(letters):
                return SwapAction(turn, letters)
            case LookUp(word):
                self._look_up(word)
            case AboutWord("allow", word):
                self._word_news.require_asked(word)
                return AllowForm(word)
            case AboutWord("decline", word):
                self._tell(self._word_news.lines_from(self._table.decline(word), about=word))
            case AboutWord("ask", word) if agrees(f"{WARNING.format(word=word)} Ask for it?"):
                self._tell(self._word_news.lines_from(self._table.ask_for(word), about=word))
            case Give() as typed:
                return gift_meant(typed, view, self._table.player)
            case Say(text):
                self._tell([line_of(self._table.messages.send(text))], "cyan")
            case "pass":
                return PassAction(turn)
            case "surrender" if agrees("Surrender, and lose the game?"):
                return SurrenderAction()
            case "cancel":
                return "cancel"
            case "board":
                self._drawn = 0
                self._table.refresh(is_patient=False)
            case "help":
                self._console.print("\n".join(help_lines(self._profile)))
            case "quit":
                raise EOFError
        return None

    def _make(self, change: Change) -> None:
        is_answered = True
        try:
            if change == "cancel":
                self._table.cancel()
            elif isinstance(change, TimeForm):
                self._table.give_time(change, self._may_differ)
            elif isinstance(change, AllowForm):
                self._table.allow(change, self._may_differ)
            else:
                self._table.act(change, self._may_differ)
        except (Refusal, LockedOut) as refusal:  # Nothing was sent.
            say(self._console, str(refusal), "red")
            if isinstance(refusal, Refusal):
                self._offer_to_ask(refusal.code(), refusal.facts)
            return
        except Refused as refused:
            say(self._console, str(refused), "red")
            self._offer_to_ask(refused.code, refused.facts)
        except Unanswered as failure:
            say(self._console, str(failure), "red")
            is_answered = False
        self._table.refresh(is_patient=is_answered)

    def _offer_to_ask(self, code: str, facts: Mapping[str, object]) -> None:
        if code == NotInDictionary.code() and takes_requests(self._table.checked.game):
            say(self._console, f"To ask for it, type ask {facts.get('word')}.")

    def _may_differ(self, unanswered: str) -> bool:
        warning = f"Your {unanswered} has had no answer. If you sign this too, the server can choose either."
        say(self._console, warning, "yellow")
        return agrees("Sign it all the same?")

    def _look_up(self, typed: str) -> None:
        found = self._table.look_up(self._terms.dictionary.name, typed)
        more = found.gloss if found.valid else found.reason
        verdict = f"{found.word.upper()} is {'a word' if found.valid else 'not a word'}"
        say(self._console, f"{verdict}: {more}" if more else f"{verdict}.")
