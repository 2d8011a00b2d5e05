"""Shows what Vortejo does, as a client of a scratch server: real games, a proof and a forgery."""

import json
import secrets
import time
from itertools import cycle
from pathlib import Path

from rich.console import Console

from games.rulesets import RULESETS
from projections.record import Record
from projections.verify import Verdict, parse_record, verify
from projections.view import View
from service.cli.verdicts import verdict_lines
from service.client import account
from service.client.connection import Connection
from service.client.saved_files import SavedFiles
from service.client.table import create_game
from service.errors import Unusable
from service.terminal.position import draw_position, heading, outcome
from service.terminal.screen import say

PLAY_SECONDS = 300
POLL_SECONDS = 0.2
LEVELS = ((5, 3, 4), (4, 5, 2), (2, 4, 5), (3, 1, 4))
FORGED_POINTS = 30


class Demo:
    def __init__(self, console: Console, root: str, folder: Path) -> None:
        self._console = console
        self._saved = SavedFiles(folder)
        self._connection = Connection(root, lambda note: say(console, note, "yellow"))
        self._levels = cycle(LEVELS)
        self._live: dict[str, str] = {}
        account.sign_in(self._connection, self._saved, "Demo", secrets.token_urlsafe(), lambda: True)

    def play_games(self) -> list[View]:
        """One game of each ruleset, from the deal to the end."""
        self._step("1. Bots play a game of each kind, through the same commands as people")
        finished = [self._await_ending(game) for game in [self._start(name) for name in RULESETS]]
        self._console.print(heading(finished[0]))
        draw_position(self._console, finished[0])
        self._console.print()
        for view in finished:
            self._console.print(f"{RULESETS[view.ruleset].profile.title}: {outcome(view)}")
        return finished

    def prove(self, game: str) -> bool:
        """Whether the true record passed and the forged one did not."""
        self._connection.get(
            "/games", dict
        )  # A list waits for the ledger, so the record will have its proof.
        path = self._saved.keep_record(game, self._connection.get(f"/games/{game}/record", Record))
        self._step("2. The first game's record is verified, with no help from the server")
        true = self._judge(path)
        copy = json.loads(path.read_bytes())
        play = next(entry["event"] for entry in copy["events"] if entry["event"]["type"] == "TilesPlaced")
        play["data"]["score"] += FORGED_POINTS
        self._step(f"3. A forged copy adds {FORGED_POINTS} points to the play at event {play['seq']}")
        forged = self._judge(self._saved.keep_record("forged", copy))
        return true.sound and not forged.sound

    def invite(self, finished: list[View]) -> None:
        self._top_up()
        root = self._connection.root
        self._step("4. A scratch site is up, until Ctrl-C removes it")
        for view in finished:
            say(self._console, f"Replay {view.ruleset:<10} {root}/games/{view.id}")
        for name, game in self._live.items():
            say(self._console, f"Watch  {name:<10} {root}/games/{game}")
        say(self._console, f"Vortejo is serving on {root}", "bold")

    def keep_playing(self) -> None:
        """A game of each ruleset is always going on."""
        while True:
            time.sleep(1)
            self._top_up()

    def _top_up(self) -> None:
        for name in RULESETS:
            if name not in self._live or self._view(self._live[name]).status != "playing":
                self._live[name] = self._start(name)

    def _start(self, ruleset: str) -> str:
        levels = next(self._levels)[: RULESETS[ruleset].profile.most_seats]
        terms = {"ruleset": ruleset, "seats": len(levels), "bots": levels}
        return create_game(self._connection, self._saved, terms)

    def _view(self, game: str) -> View:
        return self._connection.get(f"/games/{game}", View)

    def _await_ending(self, game: str) -> View:
        give_up = time.monotonic() + PLAY_SECONDS
        while (view := self._view(game)).status != "ended":
            if time.monotonic() > give_up:
                raise Unusable(f"The bots did not finish a game in {PLAY_SECONDS} s. The log above says why.")
            time.sleep(POLL_SECONDS)
        return view

    def _judge(self, path: Path) -> Verdict:
        say(self._console, f"$ vortejo verify {path}", "dim")
        record = parse_record(path.read_text(encoding="utf-8"))
        verdict = verify(record)
        for line in verdict_lines(verdict, record.names):
            say(self._console, line)
        return verdict

    def _step(self, title: str) -> None:
        self._console.print()
        say(self._console, title, "bold underline")
