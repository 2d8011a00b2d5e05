"""Counts each seat's best plays, rare words and hidden bonuses in one finished game."""

from collections.abc import Sequence

from dictionaries.dictionary import Dictionary
from events.event import Event
from events.game import MoveEvent, TilesPlaced, WordAllowed
from games.crossword.vortludo import VORTLUDO
from games.evolve import evolve, fold
from games.rulesets import rules_of
from games.search.plays import find_plays
from games.search.position import Position
from games.state import Game
from projections.bots.manners import best_first
from projections.deeds import as_move
from projections.fair_play.chance import hit_chances
from projections.fair_play.tally import Tally, total


def count_game(events: Sequence[Event], dictionary: Dictionary) -> list[Tally]:
    """A tally for each seat. Raise ValueError unless the game is over and its seals are opened."""
    ended = fold(events)
    if not ended.is_over or ended.secret is None:
        raise ValueError("Only a finished game with its seals opened can be counted.")
    seats: list[list[Tally]] = [[] for _ in range(ended.terms.seats)]
    game = evolve(None, events[0])
    for event in events[1:]:
        if move := as_move(event):
            seats[move.seat].append(_best_play(game, move, dictionary))
        if isinstance(event, TilesPlaced):
            seats[event.seat] += _rare_word(event, dictionary), _hidden_bonuses(game, event)
        elif isinstance(event, WordAllowed):
            dictionary = dictionary.allowing([event.word])
        game = evolve(game, event)
    return [total(tallies) for tallies in seats]


def _best_play(game: Game, move: MoveEvent, dictionary: Dictionary) -> Tally:
    plays = find_plays(Position.of(game, move.seat), dictionary.words)
    scores = plays.scores(game.visible)
    best = next(best_first(plays, scores, dictionary), None)
    if best is None or not scores[best]:
        return Tally()
    if not isinstance(move, TilesPlaced):
        return Tally(turns=1)
    as_seen = rules_of(game).place(game, move.seat, move.tiles, game.visible, dictionary.words)
    return Tally(turns=1, best=int(as_seen.score >= scores[best]))


def _rare_word(placed: TilesPlaced, dictionary: Dictionary) -> Tally:
    if not placed.words or dictionary.notes.common is None:
        return Tally()
    return Tally(words=1, rare=int(not dictionary.is_common(placed.words[0].word.lower())))


def _hidden_bonuses(game: Game, placed: TilesPlaced) -> Tally:
    if rules_of(game) is not VORTLUDO:
        return Tally()
    chances = hit_chances(game.board, game.visible, {tile.square for tile in placed.tiles})
    expected = sum(hits * chance for hits, chance in chances.items())
    variance = sum((hits - expected) ** 2 * chance for hits, chance in chances.items())
    hits = len(placed.bonuses.keys() - game.visible.keys())
    return Tally(hits=hits, expected=float(expected), variance=float(variance))
