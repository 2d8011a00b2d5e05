"""Says what each round was worth to each entrant, and ranks them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from events.event import PlayerId
from events.tournament import CitedResult, Pairing
from games.ending import rank
from games.tournament.standing import Standing as Standing
from games.tournament.state import Tournament
from games.tournament.versions import rules_of, system_of

Mark: TypeAlias = Literal["won", "drawn", "lost", "void", "playing", "bye", "walkover", "absent"]

_HALF_WINS: Mapping[Mark, int] = {"won": 2, "drawn": 1}
_PLAYED = ("won", "drawn", "lost")


class Outing(Struct, frozen=True):
    """One entrant's round."""

    round: int
    result: Mark
    half_wins: int = 0
    opponent: PlayerId | None = None
    game: str | None = None
    score: int = 0
    spread: int = 0


def standings(tournament: Tournament, results: Iterable[CitedResult]) -> list[Standing]:
    """Best first, and equals in the order of the draw."""
    cards = outings(tournament, results)
    totals = {player: _total(player, card) for player, card in cards.items()}
    table = [_with_tie_breaks(totals[player], card, totals) for player, card in cards.items()]
    places = rank([*map(rules_of(tournament).ranked_by, table)])
    placed = [replace(row, place=place) for row, place in zip(table, places, strict=True)]
    return sorted(placed, key=lambda row: row.place)


def outings(tournament: Tournament, results: Iterable[CitedResult]) -> dict[PlayerId, list[Outing]]:
    by_game = {result.stream: result for result in results}
    bye = system_of(tournament).bye_half_wins
    cards: dict[PlayerId, list[Outing]] = {player: [] for player in tournament.order}
    for played in tournament.rounds:
        for game in played.games:
            for player, outing in _both_sides(played.number, game, by_game.get(game.stream)):
                cards[player].append(outing)
        for unplayed in played.walkovers:
            cards[unplayed.winner].append(Outing(played.number, "walkover", 2, unplayed.absent))
            cards[unplayed.absent].append(Outing(played.number, "absent", 0, unplayed.winner))
        if played.bye:
            cards[played.bye].append(Outing(played.number, "bye", bye))
    return cards


def _both_sides(number: int, game: Pairing, result: CitedResult | None) -> Iterator[tuple[PlayerId, Outing]]:
    for seat, player in enumerate(game.players):
        mark, score, spread = _worth(result, seat)
        half_wins, opponent = _HALF_WINS.get(mark, 0), game.players[1 - seat]
        yield player, Outing(number, mark, half_wins, opponent, game.stream, score, spread)


def _worth(result: CitedResult | None, seat: int) -> tuple[Mark, int, int]:
    """A loser who led, at a timeout, surrender or ruling, gains no spread and costs the winner none."""
    if result is None or not result.ranks:
        return "void" if result else "playing", 0, 0
    score, lead = result.scores[seat], result.scores[seat] - result.scores[1 - seat]
    if result.ranks[0] == result.ranks[1]:
        return "drawn", score, 0
    return ("won", score, max(lead, 0)) if result.ranks[seat] == 1 else ("lost", score, min(lead, 0))


def _total(player: PlayerId, card: Sequence[Outing]) -> Standing:
    marks = [outing.result for outing in card]
    return Standing(
        player=player,
        half_wins=sum(outing.half_wins for outing in card),
        spread=sum(outing.spread for outing in card),
        score=sum(outing.score for outing in card),
        won=marks.count("won"),
        drawn=marks.count("drawn"),
        lost=marks.count("lost"),
        byes=marks.count("bye"),
        walkovers=marks.count("walkover"),
    )


def _with_tie_breaks(own: Standing, card: Sequence[Outing], totals: Mapping[PlayerId, Standing]) -> Standing:
    met = [(outing, totals[outing.opponent]) for outing in card if outing.opponent]
    level = [
        outing for outing, other in met if (other.half_wins, other.spread) == (own.half_wins, own.spread)
    ]
    return replace(
        own,
        head_to_head=sum(outing.half_wins for outing in level),
        opposition=sum(other.half_wins for outing, other in met if outing.result in _PLAYED),
    )
