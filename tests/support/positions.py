"""Sets up games for tests of the pure rules, from drawn boards."""

from hashlib import sha256

from msgspec.structs import replace

from dictionaries.shipped import shipped, shipped_words
from events.game import LaidTile, WordListPin
from events.instant import Instant
from games.actions import PlaceAction, read_move
from games.commands import Create, Join
from games.decide import decide
from games.evolve import fold
from games.rulesets import ruleset
from games.seats import create

NOW = Instant("2026-03-01T10:00:00.000Z")
MARKS = {"2l": "letter2", "3l": "letter3", "2w": "word2", "3w": "word3", "fl": "flame"}


def creation(name="vortludo", *, seed=0, dictionary=None, **terms):
    found = shipped(dictionary or ruleset(name).profile.dictionary)
    usual = {
        "ruleset": name,
        "dictionary": WordListPin(found.name, found.hash),
        "alphabet": found.alphabet,
        "tiles": found.tiles,
        "creator": "p0",
        "secret": sha256(str(seed).encode()).hexdigest(),
    }
    return Create(**usual | terms)


def opening(name="vortludo", **terms):
    """Every event up to the first turn."""
    events = create(creation(name, **terms), NOW)
    for seat in range(events[0].seats):
        events += decided(fold(events), Join(f"p{seat}"))
    return events


def started(name="vortludo", **terms):
    return fold(opening(name, **terms))


def position(name="vortludo", *, rack, other="AAEEIIO", pool="E" * 20, board="", **terms):
    """Seat 0 is to move. On the board, a lower-case letter is a blank, and `3l`, `2w` or `fl` a bonus."""
    tiles, layout = {}, {}
    header, *rows = [line.split() for line in board.strip().splitlines()] or [[]]
    for number, *cells in rows:
        for column, cell in zip(header, cells, strict=True):
            square = column + number
            if cell in MARKS:
                layout[square] = MARKS[cell]
            elif cell != ".":
                tiles[square] = LaidTile(square, cell.upper(), cell.islower())
    game = started(name, **terms)
    racks = (tuple(rack), *[tuple(other)] * (game.terms.seats - 1))
    return replace(game, racks=racks, pool=tuple(sorted(pool)), board=tiles, layout=layout, to_move=0)


def decided(game, command, now=NOW):
    return decide(game, command, now, shipped_words(game.terms.dictionary.hash))


def after(game, *commands, now=NOW):
    for command in commands:
        game = fold(decided(game, command, now), game)
    return game


def typed(game, play):
    """The mover's command for a play such as `8H domo`."""
    at, word = play.split()
    return read_move(game, game.to_move, PlaceAction(turn=game.turn, at=at, word=word))


def placed(game, play):
    return decided(game, typed(game, play))[0]


def score(game, play):
    return placed(game, play).score


def laying(**letters):
    """`laying(H8="D", I8="o")`: a lower-case letter is a blank."""
    return tuple(LaidTile(square, letter.upper(), letter.islower()) for square, letter in letters.items())
