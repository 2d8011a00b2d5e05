"""Shows what Vortejo does, as a client of two scratch servers: real games, proofs and forgeries."""

import json
import secrets
import time
from collections.abc import Callable
from itertools import cycle
from pathlib import Path

import uvloop
from rich.console import Console

from events.cosignatures import WitnessKey
from events.game import Seat
from games.rulesets import RULESETS
from projections.record import Record
from projections.verify import Verdict, parse_record, verify
from projections.view import View
from service.cli.verdicts import verdict_lines
from service.client import account
from service.client.connection import Connection
from service.client.saved_files import SavedFiles
from service.client.table import create_game
from service.cosigning.feature import Cosigning
from service.cosigning.kept import WitnessState
from service.demo.clubs import Club
from service.demo.forgery import forge_surrender
from service.demo.players import Player, move_if_due
from service.errors import Unusable
from service.log.ledger_answers import LedgerPage
from service.terminal.position import draw_position, heading, outcome
from service.terminal.screen import say

WAIT_SECONDS = 300
POLL_SECONDS = 0.2
LEVELS = ((5, 3, 4), (4, 5, 2), (2, 4, 5), (3, 1, 4))
FORGED_POINTS = 30
SIGNED_ROUNDS = 3


class Demo:
    def __init__(self, console: Console, north: Club, south: Club, folder: Path) -> None:
        self._console = console
        self._north, self._south = north, south
        self._saved = SavedFiles(folder)
        self._connection = Connection(north.root, self._tell)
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
        _await_ledger(self._connection)
        path = self._saved.keep_record(game, self._connection.get(f"/games/{game}/record", Record))
        self._step("2. The first game's record is verified, with no help from the server")
        true = self._judge(path)
        copy = json.loads(path.read_bytes())
        play = next(entry["event"] for entry in copy["events"] if entry["event"]["type"] == "TilesPlaced")
        play["data"]["score"] += FORGED_POINTS
        self._step(f"3. A forged copy adds {FORGED_POINTS} points to the play at event {play['seq']}")
        forged = self._judge(self._saved.keep_record("forged", copy))
        return true.sound and not forged.sound

    def catch_operator(self) -> bool:
        """Whether a signed and witnessed game passed, and then failed at the surrender that was forged."""
        self._step("4. On the second server, Ana locks her seat. She and Bo sign every move")
        ana, bo = (Player(name, self._south.root, self._saved.folder, self._tell) for name in ("Ana", "Bo"))
        game = self._play_signed(ana, bo)
        self._step("5. Each server has cosigned the other's ledger, and Ana's game is verified")
        for club in self._north, self._south:
            self._show_witness(club)
        [witness] = self._south.app[Cosigning].witnesses
        true = self._judge(self._download(ana, game, "signed"), witness.key)
        self._step("6. The second server's operator surrenders in Ana's name")
        seq = uvloop.run(forge_surrender(self._south.app.site.settings, game, Seat(0)))
        say(self._console, f"Event {seq} is perfectly chained, and is signed with the server's own key.")
        say(self._console, f"The server now says: {outcome(ana.connection.get(f'/games/{game}', View))}")
        forged = self._judge(self._download(ana, game, "surrendered"), witness.key)
        say(self._console, f"See the game at {self._south.root}/games/{game}")
        return bool(true.sound and true.witnessed and forged.fault and forged.fault.seq == seq)

    def invite(self, finished: list[View]) -> None:
        self._top_up()
        root = self._connection.root
        self._step("7. A scratch site is up, until Ctrl-C removes it")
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
        _await(lambda: self._view(game).status == "ended", "The bots did not finish a game")
        return self._view(game)

    def _play_signed(self, ana: Player, bo: Player) -> str:
        ana.lock_seats()
        game = ana.create_game()
        tables = [ana.sit(game), bo.sit(game)]
        for table in tables * SIGNED_ROUNDS:
            move_if_due(table)
        draw_position(self._console, tables[0].refresh().view(ana.id))
        return game

    def _show_witness(self, club: Club) -> None:
        connection = Connection(club.root, self._tell)
        size = _await_ledger(connection)

        def state() -> WitnessState:
            return connection.get("/ledger/witnesses", dict[str, list[WitnessState]])["witnesses"][0]

        _await(lambda: state().size >= size, "A witness did not cosign")
        seen, origin = state(), club.app.site.signer.name
        witness = WitnessKey.parse(seen.key).name
        say(self._console, f"{witness} saw {seen.size} entries of {origin} by {seen.at}.")

    def _download(self, player: Player, game: str, name: str) -> Path:
        record = player.connection.get(f"/games/{game}/record?witnessed=true", Record)
        return self._saved.keep_record(name, record)

    def _judge(self, path: Path, *witnesses: WitnessKey) -> Verdict:
        options = "".join(f" --witness {key}" for key in witnesses)
        say(self._console, f"$ vortejo verify {path}{options}", "dim")
        record = parse_record(path.read_text(encoding="utf-8"))
        verdict = verify(record, witnesses=witnesses)
        for line in verdict_lines(verdict, record.names):
            say(self._console, line)
        return verdict

    def _tell(self, news: str) -> None:
        say(self._console, news, "yellow")

    def _step(self, title: str) -> None:
        self._console.print()
        say(self._console, title, "bold underline")


def _await_ledger(connection: Connection) -> int:
    """Gives its size once it has every append so far."""
    connection.get("/games", dict)  # A list waits for the ledger.
    return len(connection.get("/ledger/entries", LedgerPage).entries)


def _await(is_done: Callable[[], bool], failure: str) -> None:
    give_up = time.monotonic() + WAIT_SECONDS
    while not is_done():
        if time.monotonic() > give_up:
            raise Unusable(f"{failure} in {WAIT_SECONDS} s. The log above says why.")
        time.sleep(POLL_SECONDS)
