"""Sets each turn of a finished game beside the best plays that its rack had."""

from collections.abc import Sequence
from itertools import islice

from dictionaries.dictionary import Dictionary
from events.entry import Recorded
from events.game import Bonuses, LaidTile, MoveEvent, Seat, TilesPlaced, WordAllowed
from games.evolve import evolve, fold
from games.grid import coordinate
from games.rulesets import rules_of
from games.search.plays import find_plays
from games.search.position import Position
from games.state import Game
from projections.analysis_report import (
    AnalysedSeat,
    AnalysedTurn,
    Analysis,
    BestPlay,
    unattested_in,
    with_working,
)
from projections.bots.manners import best_first
from projections.deeds import as_move, name_of_move

PLAYS_SHOWN = 5


def analyse(history: Sequence[Recorded], dictionary: Dictionary) -> Analysis:
    """Raise ValueError unless the game is over and its seals are opened."""
    ended = fold(recorded.event for recorded in history)
    if not ended.is_over or ended.secret is None:
        raise ValueError("Only a finished game with its seals opened can be analysed.")
    game = evolve(None, history[0].event)
    turns = []
    for recorded in history[1:]:
        if move := as_move(recorded.event):
            turns.append(_turn(game, recorded.seq, move, dictionary))
        elif isinstance(recorded.event, WordAllowed):
            dictionary = dictionary.allowing([recorded.event.word])
        game = evolve(game, recorded.event)
    return Analysis(turns, [_seat(Seat(seat), turns) for seat in range(game.terms.seats)])


def _turn(game: Game, seq: int, move: MoveEvent, dictionary: Dictionary) -> AnalysedTurn:
    plays = find_plays(Position.of(game, move.seat), dictionary.words)

    def best_by(bonuses: Bonuses) -> list[BestPlay]:
        top = islice(best_first(plays, plays.scores(bonuses), dictionary), PLAYS_SHOWN)
        return [_described(game, move.seat, plays.tiles(play), dictionary) for play in top]

    best = best_by(game.layout)
    best_visible = best if game.visible == game.layout else best_by(game.visible)
    score = visible_score = 0
    if isinstance(move, TilesPlaced):
        score, visible_score = move.score, _described(game, move.seat, move.tiles, dictionary).visible_score
    # A player may beat the best that is offered, with a word that is never offered.
    return AnalysedTurn(
        seq=seq,
        turn=game.turn,
        seat=move.seat,
        type=name_of_move(move),
        rack=game.racks[move.seat],
        score=score,
        visible_score=visible_score,
        missed=max(0, best[0].score - score) if best else 0,
        visible_missed=max(0, best_visible[0].visible_score - visible_score) if best else 0,
        best=best,
        best_visible=best_visible,
    )


def _described(game: Game, seat: Seat, tiles: tuple[LaidTile, ...], dictionary: Dictionary) -> BestPlay:
    true, visible = (
        rules_of(game).place(game, seat, tiles, bonuses, dictionary.words)
        for bonuses in (game.layout, game.visible)
    )
    at, word = coordinate(tiles[0].square, "across"), tiles[0].letter
    for main in true.words[:1]:
        at, word = coordinate(main.square, main.direction), main.word
    unattested = unattested_in(true.words, dictionary)
    return with_working(
        BestPlay(tiles, true.score, visible.score, at, word, true.words, unattested), game, seat
    )


def _seat(seat: Seat, turns: list[AnalysedTurn]) -> AnalysedSeat:
    own = [turn for turn in turns if turn.seat == seat]
    score, missed = sum(turn.score for turn in own), sum(turn.missed for turn in own)
    return AnalysedSeat(
        seat=seat,
        turns=len(own),
        top_plays=sum(not turn.visible_missed for turn in own),
        score=score,
        missed=missed,
        share=_share(score, missed),
        visible_share=_share(sum(t.visible_score for t in own), sum(t.visible_missed for t in own)),
    )


def _share(score: int, missed: int) -> float:
    return round(score / (score + missed), 4) if missed else 1.0
