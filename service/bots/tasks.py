"""What a worker is asked when it is a bot's turn."""

import secrets

from msgspec import Struct

from events.chain import NO_HASH
from events.instant import Instant
from games.actions import MoveAction
from games.commands import Create
from games.evolve import fold
from games.seats import create
from games.state import Game
from projections.view import View, view
from service.worker_pool.words import Language, dictionary_of, language_of


class Choose(Struct, frozen=True):
    """A bot's worker is told nothing but this, so it cannot peek."""

    language: Language
    view: View
    level: int
    seed: int

    def run(self) -> MoveAction:
        from projections.bots.choose import choose  # It loads numba, which the server never does.

        dictionary = dictionary_of(self.language).allowing(self.view.allowed_words)
        return choose(self.view, self.language.tiles, dictionary, self.level, self.seed)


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
