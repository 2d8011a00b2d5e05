"""Writes a finished crossword game as a GCG transcript."""

import re
from collections.abc import Iterator, Sequence
from typing import assert_never

from events.entry import Recorded
from events.game import (
    GameEnded,
    GameStarted,
    MoveEvent,
    Seat,
    TilesPlaced,
    TilesSwapped,
    TurnPassed,
)
from games.crossword.rules import Crossword
from games.disputes import NotEnded
from games.evolve import fold
from games.grid import coordinate
from games.racks import faces
from games.refusals import AgainstRules
from games.rulesets import rules_of
from games.state import Game
from projections.deeds import as_move
from projections.gcg.terms import MARK, Result, Terms, print_result, print_terms
from projections.gcg.transcript import RACK_KEYWORDS, Event, Player, Pragma, Transcript
from projections.gcg.words import spell_play
from projections.view import Names, person


class NotACrossword(AgainstRules):
    message = "GCG is a format for crossword games, and {title} is not one."


def export(origin: str, stream: str, history: Sequence[Recorded], names: Names) -> Transcript:
    game = fold(recorded.event for recorded in history)
    rules = rules_of(game)
    if not isinstance(rules, Crossword):
        raise NotACrossword(title=rules.profile.title)
    if game.ending is None:
        raise NotEnded
    # Other programs take the first player to be the first to move.
    first = next(recorded.event.first for recorded in history if isinstance(recorded.event, GameStarted))
    seats = [first, Seat(1 - first)]
    ruled = game.rulings[-1] if game.rulings else None
    winners = tuple(sorted(seats.index(seat) + 1 for seat in (ruled or game.ending).winners))
    played = f"{rules.profile.title} on Vortejo, {history[game.ending_seq - 1].at[:10]}"
    lines = (
        Pragma("id", f"{origin} {stream}"),
        # No #lexicon: Macondo would look for a list of that name among its own.
        Pragma("description", f"{played}, with the dictionary {game.terms.dictionary.name}"),
        *print_terms(Terms(rules, game.terms.options, game.layout, game.terms.tiles)),
        *_events(history, seats),
        *([Pragma("note", " ".join([MARK, "allowed", *game.allowed_words]))] if game.allowances else []),
        print_result(Result(game.ending.reason, winners, ruled.outcome if ruled else None)),
    )
    return Transcript(_players([person(game.players[seat].player, names).name for seat in seats]), lines)


def _players(names: Sequence[str]) -> tuple[Player, ...]:
    """A nickname is one word, and holds nothing that another program could take for a pragma.

    Other programs refuse two players with one nickname or one name, as two bots or two erased players have.
    """
    nicknames = [re.sub(r"\W+", "_", name).strip("_") or "player" for name in names]
    if len({nickname.lower() for nickname in nicknames}) < len(nicknames):
        nicknames = [f"{nickname}_{number}" for number, nickname in enumerate(nicknames, 1)]
    if len({name.lower() for name in names}) < len(names):
        names = [f"{name} #{number}" for number, name in enumerate(names, 1)]
    return tuple(map(Player, nicknames, names))


def _events(history: Sequence[Recorded], seats: Sequence[Seat]) -> Iterator[Event | Pragma]:
    game = fold([history[0].event])
    for recorded in history[1:]:
        if move := as_move(event := recorded.event):
            yield _turn(game, move, seats.index(move.seat))
        elif isinstance(event, GameEnded):
            yield from _ending(game, event, seats)
        game = fold([event], game)


def _turn(before: Game, move: MoveEvent, player: int) -> Event:
    rack, total = _rack(before, move.seat), before.scores[move.seat]
    match move:
        case TilesPlaced(words=[word, *_]):
            line = rules_of(before).line(before.terms.options, word.direction)
            return Event(
                player=player,
                kind="play",
                rack=rack,
                square=coordinate(word.square, word.direction),
                tiles=spell_play(before.board, move, line),
                points=move.score,
                total=total + move.score,
            )
        case TilesSwapped():
            return Event(player=player, kind="swap", rack=rack, tiles="".join(faces(move)), total=total)
        case TurnPassed() | TilesPlaced():  # GCG has no way to write a play that makes no word.
            return Event(player=player, kind="pass", rack=rack, total=total)
        case _:
            assert_never(move)


def _ending(before: Game, ending: GameEnded, seats: Sequence[Seat]) -> Iterator[Event | Pragma]:
    if before.out:
        # GCG has no surrender, so the game stops as an unfinished one does: with the mover's rack.
        mover = seats[0] if before.to_move is None else before.to_move
        yield Pragma(RACK_KEYWORDS[seats.index(mover)], _rack(before, mover))
        return
    for seat in sorted(seats, key=lambda seat: bool(before.racks[seat])):
        rack = _rack(before, seat)
        yield Event(
            player=seats.index(seat),
            kind="loss" if rack else "gain",
            rack=rack,
            tiles=rack or _rack(before, Seat(1 - seat)),
            points=ending.adjustments[seat],
            total=ending.scores[seat],
        )


def _rack(game: Game, seat: Seat) -> str:
    return "".join(sorted(game.racks[seat]))
