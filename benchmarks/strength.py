"""Plays seeded games among bots, and prints how often the higher wins and how many turns score."""

import hashlib
import time
from collections.abc import Callable, Iterator, Mapping
from itertools import chain
from math import sqrt
from statistics import fmean, stdev
from typing import TypeAlias

import click
import msgspec

from dictionaries.dictionary import Dictionary
from dictionaries.shipped import shipped
from events.event import Event, PlayerId
from events.game import TilesPlaced, WordListPin
from events.instant import Instant
from games.actions import MoveAction, read_move
from games.commands import Create
from games.decide import decide
from games.evolve import fold
from games.rulesets import RULESETS
from games.seats import create
from games.state import Game
from projections.bots.choose import choose
from projections.bots.levels import LEVELS
from projections.deeds import as_move
from projections.fair_play.figures import Z, wilson
from projections.view import View, view

NOW = Instant("2026-01-01T00:00:00.000Z")
# The higher level, the lower one, and the share of games that the higher must win.
PAIRS = ((2, 1, 0.6), (3, 2, 0.6), (4, 3, 0.6), (5, 4, 0.6), (5, 1, 0.95))
# Where a turn need not make a word, the share of turns that must score among bots of one level.
LEAST_SCORING = {"triwordz": 1 / 3}


class Match(msgspec.Struct, frozen=True):
    """A tie is not a win. The scores are means."""

    wins: float
    higher_score: float
    lower_score: float
    scoring: tuple[float, ...]  # for each game, the share of its turns that scored


class Result(msgspec.Struct, frozen=True):
    figures: dict[str, float]
    sound: bool
    line: str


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


def play_match(ruleset: str, higher: int, lower: int, seeds: range, seats: int = 2) -> Match:
    """One bot of the higher level among others of the lower. With each seed it has a new deal and seat."""
    dictionary = shipped(RULESETS[ruleset].profile.dictionary)
    own, others, scoring = [], [], []
    for seed in seeds:
        levels = tuple(higher if seat == seed % seats else lower for seat in range(seats))
        decisions = list(bot_game(ruleset, dictionary, levels, seed))
        scores = list(decisions[-1][0].scores)
        own.append(scores.pop(seed % seats))
        others.append(scores)
        moves = [move for _, events in decisions for move in map(as_move, events) if move]
        scoring.append(fmean(isinstance(move, TilesPlaced) and move.score > 0 for move in moves))
    wins = fmean(score > max(rest) for score, rest in zip(own, others, strict=True))
    return Match(wins, fmean(own), fmean(map(fmean, others)), tuple(scoring))


def ladder(ruleset: str, seeds: range, seats: int) -> Iterator[Result]:
    for higher, lower, of_two in PAIRS:
        match, needed = play_match(ruleset, higher, lower, seeds, seats), of_two * 2 / seats
        low, high = wilson(match.wins, len(seeds))
        yield Result(
            {
                f"strength_{ruleset}_{higher}_beats_{lower}": match.wins,
                f"scoring_{ruleset}_{higher}_against_{lower}": fmean(match.scoring),
            },
            match.wins >= needed,
            f"{higher} beats {lower} in {match.wins:6.1%} ({low:.1%} to {high:.1%}, needs {needed:.0%}), "
            f"{match.higher_score:3.0f} points to {match.lower_score:3.0f}, "
            f"{fmean(match.scoring):.1%} of turns score",
        )


def among_equals(ruleset: str, seeds: range, seats: int) -> Iterator[Result]:
    """A game's turns are linked, so the interval comes from how much the games differ."""
    for level in LEVELS if ruleset in LEAST_SCORING else ():
        match, needed = play_match(ruleset, level, level, seeds, seats), LEAST_SCORING[ruleset]
        share, points = fmean(match.scoring), (match.higher_score + (seats - 1) * match.lower_score) / seats
        reach = Z * stdev(match.scoring) / sqrt(len(seeds)) if len(seeds) > 1 else 1.0
        yield Result(
            {f"scoring_{ruleset}_{level}_against_{level}": share},
            share >= needed,
            f"{level} with {level}: {share:.1%} of turns score (± {reach:.1%}, needs {needed:.1%}), "
            f"{min(match.scoring):.1%} in the dullest game, {points:3.0f} points each",
        )


@click.command()
@click.option("--games", type=click.IntRange(1), default=200, show_default=True, help="For each pair.")
@click.option("--seed", type=click.IntRange(0), default=1_000_000, show_default=True, help="The first.")
@click.option("--ruleset", "rulesets", type=click.Choice(list(RULESETS)), multiple=True, help="Default: all.")
@click.option(
    "--seats", type=click.IntRange(2), default=2, show_default=True, help="The lower level has all but one."
)
@click.option("--json", "as_json", is_flag=True, help="Print one object of named figures.")
def main(games: int, seed: int, rulesets: tuple[str, ...], seats: int, as_json: bool) -> None:
    """Play the ladder. Exit status: 1 if a level wins less often than it should, or too few turns score."""
    roomy = [name for name, rules in RULESETS.items() if rules.profile.most_seats >= seats]
    if not roomy or not set(rulesets) <= set(roomy):
        cramped = [name for name in rulesets or RULESETS if name not in roomy]
        raise click.BadParameter(f"{seats} are too many for {', '.join(cramped)}.", param_hint="--seats")
    figures: dict[str, float] = {}
    sound, seeds = True, range(seed, seed + games)
    for ruleset in rulesets or roomy:
        started = time.process_time()
        for result in chain(ladder(ruleset, seeds, seats), among_equals(ruleset, seeds, seats)):
            figures |= result.figures
            sound &= result.sound
            seconds, started = (time.process_time() - started) / games, time.process_time()
            click.echo(f"{ruleset:9} {result.line}, {seconds:.2f} CPU seconds a game", err=as_json)
    if as_json:
        click.echo(msgspec.json.encode(figures))
    click.get_current_context().exit(0 if sound else 1)


if __name__ == "__main__":
    main()
