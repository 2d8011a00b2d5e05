"""Says what each round was worth to each entrant, and ranks them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import astuple, replace

from events.event import PlayerId
from events.formats import SIGNED_FORMAT
from events.tournament import CitedResult, Pairing
from games.ending import rank
from games.tournament.standing import Standing as Standing
from games.tournament.state import Departure, Tournament
from games.tournament.versions import rules_of, system_of

Mark: TypeAlias = Literal["won", "drawn", "lost", "void", "playing", "bye", "walkover", "absent", "annulled"]

_HALF_WINS: Mapping[Mark, int] = {"won": 2, "drawn": 1}
_PLAYED = ("won", "drawn", "lost")
SENT_AWAY: Mapping[Departure | None, int] = {"removed": 1, "disqualified": 2}  # who rank last, in this order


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
    places = rank([_merit(tournament, row) for row in table])
    placed = [replace(row, place=place) for row, place in zip(table, places, strict=True)]
    return sorted(placed, key=lambda row: row.place)


def winners(tournament: Tournament, table: Sequence[Standing]) -> tuple[PlayerId, ...]:
    """The best placed of those who were not sent away, if they won or drew anything."""
    rows = [row for row in table if tournament.left.get(row.player) not in SENT_AWAY and row.half_wins]
    return tuple(row.player for row in rows if row.place == rows[0].place)


def _merit(tournament: Tournament, row: Standing) -> tuple[int, ...]:
    merit = rules_of(tournament).ranked_by(row)
    if tournament.terms.format < SIGNED_FORMAT:
        return merit
    return -SENT_AWAY.get(tournament.left.get(row.player), 0), *merit


def outings(tournament: Tournament, results: Iterable[CitedResult]) -> dict[PlayerId, list[Outing]]:
    by_game = {result.stream: result for result in results}
    bye, least = system_of(tournament).bye_half_wins, tournament.terms.forfeit_spread
    cards: dict[PlayerId, list[Outing]] = {player: [] for player in tournament.order}
    for played in tournament.rounds:
        for game in played.games:
            for player, outing in _both_sides(played.number, game, by_game.get(game.stream), least):
                cards[player].append(outing)
        for winner, absent in map(astuple, played.walkovers):
            cards[winner].append(Outing(played.number, "walkover", 2, absent, spread=least))
            cards[absent].append(Outing(played.number, "absent", 0, winner, spread=-least))
        if played.bye:
            cards[played.bye].append(Outing(played.number, "bye", bye))
    if not tournament.disqualified:
        return cards
    return {player: [_if_annulled(tournament, player, it) for it in card] for player, card in cards.items()}


def _if_annulled(tournament: Tournament, player: PlayerId, outing: Outing) -> Outing:
    """A round against a disqualified entrant is worth what a bye is. Their own are worth nothing."""
    barred = tournament.disqualified
    if player not in barred and outing.opponent not in barred:
        return outing
    half_wins = 0 if player in barred else system_of(tournament).bye_half_wins
    return Outing(outing.round, "annulled", half_wins, outing.opponent, outing.game)


def _both_sides(
    number: int, game: Pairing, result: CitedResult | None, forfeit_spread: int
) -> Iterator[tuple[PlayerId, Outing]]:
    for seat, player in enumerate(game.players):
        mark, score, spread = _worth(result, seat, forfeit_spread)
        half_wins, opponent = _HALF_WINS.get(mark, 0), game.players[1 - seat]
        yield player, Outing(number, mark, half_wins, opponent, game.stream, score, spread)


def _worth(result: CitedResult | None, seat: int, forfeit_spread: int) -> tuple[Mark, int, int]:
    """A loser who led, at a timeout, surrender or ruling, gains no spread and costs the winner none."""
    if result is None or not result.ranks:
        return "void" if result else "playing", 0, 0
    score, lead = result.scores[seat], result.scores[seat] - result.scores[1 - seat]
    if result.ranks[0] == result.ranks[1]:
        return "drawn", score, 0
    least = forfeit_spread if result.forfeit else 0
    return ("won", score, max(lead, least)) if result.ranks[seat] == 1 else ("lost", score, min(lead, -least))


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
