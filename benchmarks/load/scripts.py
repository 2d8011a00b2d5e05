"""Whole games that bots play beforehand. A secret always deals the same tiles, so they can be repeated."""

from collections.abc import Callable, Sequence
from hashlib import sha256

import msgspec
from msgspec import Struct

from dictionaries.shipped import shipped
from events.event import Event, PlayerId
from events.game import Seat, WordListPin
from events.instant import Instant
from games.actions import MoveAction, read_move
from games.commands import Create, Join
from games.decide import decide
from games.evolve import fold
from games.exact_forms import ExactForm
from games.seats import create
from games.signed_acts import exact_form
from games.state import Game
from projections.bots.choose import choose
from projections.view import view

LEVEL = 3  # a middling player, whose words are neither tiny nor all seven tiles
NONCE = "5" * 64


class Script(Struct, frozen=True):
    command: Create
    moves: list[tuple[Seat, bytes]]  # who sends which request body
    appends: list[list[Event]]  # the creation, two joins, and then one for each move
    forms: list[ExactForm] = []  # what is signed for each move


def write_script(number: int, now: Instant) -> Script:
    dictionary = shipped("eo")
    command = Create(
        ruleset="vortludo",
        dictionary=WordListPin(dictionary.name, dictionary.hash),
        alphabet=dictionary.alphabet,
        tiles=dictionary.tiles,
        creator=PlayerId("ballast00000"),
        secret=sha256(b"script %d" % number).hexdigest(),
    )
    players = [PlayerId(f"ballast{number * 2 + seat:05}") for seat in range(2)]

    def by_bot(game: Game) -> MoveAction:
        return choose(view(game, "", "", {}, game.to_move), dictionary.tiles, dictionary, LEVEL, number)

    return played_by(command, players, now, by_bot)


def played_by(
    command: Create, players: Sequence[PlayerId], now: Instant, action_in: Callable[[Game], MoveAction]
) -> Script:
    words = shipped(command.dictionary.name).words
    script = Script(command, [], [create(command, now)])
    game = fold(script.appends[0])
    for player in players:
        script.appends.append(decide(game, Join(player), now, words))
        game = fold(script.appends[-1], game)
    while (mover := game.to_move) is not None:
        action = action_in(game)
        script.moves.append((mover, msgspec.json.encode(action)))
        move = read_move(game, mover, action)
        script.forms.append(exact_form(game, move, nonce=NONCE))
        script.appends.append(decide(game, move, now, words))
        game = fold(script.appends[-1], game)
    return script
