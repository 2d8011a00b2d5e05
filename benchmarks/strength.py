"""Plays the bots' levels against each other in seeded games, and prints how often the higher one wins."""

import hashlib
import time
from collections.abc import Callable, Iterator, Mapping
from typing import TypeAlias

import click
import msgspec

from dictionaries.dictionary import Dictionary
from dictionaries.shipped import shipped
from events.event import Event, PlayerId
from events.game import WordListPin
from events.instant import Instant
from games.actions import MoveAction, read_move
from games.commands import Create
from games.decide import decide
from games.evolve import fold
from games.rulesets import RULESETS
from games.seats import create
from games.state import Game
from projections.bots.choose import choose
from projections.view import View, view

NOW = Instant("2026-01-01T00:00:00.000Z")
# The higher level, the lower one, and the share of games that the higher must win.
PAIRS = ((2, 1, 0.6), (3, 2, 0.6), (4, 3, 0.6), (5, 4, 0.6), (5, 1, 0.95))


class Match(msgspec.Struct, frozen=True):
    """A tie is not a win. The scores are means."""

    wins: float
    higher_score: float
    lower_score: float


Player: TypeAlias = Callable[[View, Game, Dictionary, int, int], MoveAction]
"""Chooses a move from a seat's view, at a level and with a seed. Only a cheat looks at the game."""


def honest(seen: View, game: Game, dictionary: Dictionary, level: int, seed: int) -> MoveAction:
    return choose(seen, game.terms.tiles, dictionary, level, seed)


def bot_game(
    ruleset: str,
    dictionary: Dictionary,
    levels: tuple[int, ...],
    seed: int,
    options: Mapping[str, str] = {},
    cheats: Mapping[int, Player] = {},
) -> Iterator[tuple[Game, list[Event]]]:
    """Each decision of a game among bots, with the state that it leads to. `cheats` are by seat."""
    command = Create(
        ruleset=ruleset,
        dictionary=WordListPin(dictionary.name, dictionary.hash),
        alphabet=dictionary.alphabet,
        tiles=dictionary.tiles,
        creator=PlayerId("ladder"),
        secret=hashlib.sha256(f"{ruleset} {seed}".encode()).hexdigest(),
        options=options,
        seats=len(levels),
        bots=levels,
    )
    events = create(command, NOW)
    game = fold(events)
    yield game, events
    while (seat := game.to_move) is not None:
        seen = view(game, "ladder", "", {}, seat)
        action = cheats.get(seat, honest)(seen, game, dictionary, levels[seat], seed)
        events = decide(game, read_move(game, seat, action), NOW, dictionary.words)
        game = fold(events, game)
        yield game, events


def play_match(ruleset: str, higher: int, lower: int, seeds: range) -> Match:
    """Each seed is a deal of its own, and the levels change seats from one to the next."""
    dictionary = shipped(RULESETS[ruleset].profile.dictionary)
    scores = []
    for seed in seeds:
        order = -1 if seed % 2 else 1
        *_, (game, _) = bot_game(ruleset, dictionary, (higher, lower)[::order], seed)
        scores.append(game.scores[::order])
    wins = sum(first > second for first, second in scores)
    return Match(wins / len(seeds), *(sum(side) / len(seeds) for side in zip(*scores, strict=True)))


@click.command()
@click.option("--games", type=click.IntRange(1), default=200, show_default=True, help="For each pair.")
@click.option("--seed", type=click.IntRange(0), default=1_000_000, show_default=True, help="The first.")
@click.option("--ruleset", "rulesets", type=click.Choice(list(RULESETS)), multiple=True, help="Default: all.")
@click.option("--json", "as_json", is_flag=True, help="Print one object of named figures.")
def main(games: int, seed: int, rulesets: tuple[str, ...], as_json: bool) -> None:
    """Play the ladder. Exit status: 1 if a level wins less often than it should."""
    figures, sound = {}, True
    for ruleset in rulesets or RULESETS:
        for higher, lower, needed in PAIRS:
            started = time.process_time()
            match = play_match(ruleset, higher, lower, range(seed, seed + games))
            figures[f"strength_{ruleset}_{higher}_beats_{lower}"] = match.wins
            sound &= match.wins >= needed
            click.echo(
                f"{ruleset:9} {higher} beats {lower} in {match.wins:6.1%} (needs {needed:.0%}), "
                f"{match.higher_score:4.0f} points to {match.lower_score:4.0f}, "
                f"{(time.process_time() - started) / games:.2f} CPU seconds a game",
                err=as_json,
            )
    if as_json:
        click.echo(msgspec.json.encode(figures))
    click.get_current_context().exit(0 if sound else 1)


if __name__ == "__main__":
    main()
