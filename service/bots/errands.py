"""What a server asks of a worker process, and how it is framed on the pipe between them."""

import secrets
import struct
from typing import TypeAlias

from msgspec import Struct

from dictionaries.alphabet import Alphabet
from dictionaries.tiles import TileSet
from events.chain import NO_HASH
from events.entry import Entry
from events.game import GameCreated, WordListPin
from events.instant import Instant
from games.commands import Create
from games.evolve import fold
from games.seats import create
from games.state import Game
from projections.view import View, view

LENGTH = struct.Struct("!I")


class Language(Struct, frozen=True):
    """The public terms of a game from which a worker puts its dictionary together."""

    pin: WordListPin
    alphabet: Alphabet
    tiles: TileSet


class Choose(Struct, frozen=True, tag=True):
    """The answer is an action. A bot's worker is told nothing but this, so it cannot peek."""

    language: Language
    view: View
    level: int
    seed: int


class Analyse(Struct, frozen=True, tag=True):
    """The answer is the analysis."""

    language: Language
    entries: list[Entry]


Errand: TypeAlias = Choose | Analyse


class Order(Struct, frozen=True):
    errand: Errand
    graph: bytes | None  # a word list that was not shipped, the first time that this worker needs it
    seconds: int  # after which the worker counts as hung


def language_of(terms: GameCreated) -> Language:
    return Language(terms.dictionary, terms.alphabet, terms.tiles)


def choice(game: Game, stream: str, created: str) -> Choose:
    """For the bot that is to move."""
    assert game.to_move is not None
    level = game.players[game.to_move].bot
    assert level
    # The seed is fresh: one from the deal could leak it, and a public one would tell of the rack.
    seed = secrets.randbits(63)
    return Choose(language_of(game.terms), view(game, stream, created, {}, game.to_move), level, seed)


def rehearsal(game: Game, now: Instant) -> Choose:
    """The first move of a throw-away game on the same terms, with a deal of its own."""
    terms = game.terms
    command = Create(
        ruleset=terms.ruleset,
        dictionary=terms.dictionary,
        alphabet=terms.alphabet,
        tiles=terms.tiles,
        creator=terms.creator,
        secret=secrets.token_hex(32),
        options=terms.options,
        bots=(max(joined.bot or 1 for joined in game.players),) * 2,
    )
    return choice(fold(create(command, now)), "rehearsal", NO_HASH)


def framed(message: bytes) -> bytes:
    return LENGTH.pack(len(message)) + message
