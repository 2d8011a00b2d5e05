"""Whole games that bots play beforehand. A secret always deals the same tiles, so they can be repeated."""

from hashlib import sha256

import msgspec
from msgspec import Struct

from dictionaries.shipped import shipped
from events.event import Event, PlayerId
from events.game import Seat, WordListPin
from events.instant import Instant
from games.actions import read_move
from games.commands import Create, Join
from games.decide import decide
from games.evolve import fold
from games.seats import create
from projections.bots.choose import choose
from projections.view import view

LEVEL = 3  # a middling player, whose words are neither tiny nor all seven tiles


class Script(Struct, frozen=True):
    command: Create
    moves: list[tuple[Seat, bytes]]  # who sends which request body
    appends: list[list[Event]]  # the creation, two joins, and then one for each move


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
    script = Script(command, [], [create(command, now)])
    game = fold(script.appends[0])
    for seat in range(2):
        joining = Join(PlayerId(f"ballast{number * 2 + seat:05}"))
        script.appends.append(decide(game, joining, now, dictionary.words))
        game = fold(script.appends[-1], game)
    while (mover := game.to_move) is not None:
        action = choose(view(game, "", "", {}, mover), dictionary.tiles, dictionary, LEVEL, number)
        script.moves.append((mover, msgspec.json.encode(action)))
        script.appends.append(decide(game, read_move(game, mover, action), now, dictionary.words))
        game = fold(script.appends[-1], game)
    return script
