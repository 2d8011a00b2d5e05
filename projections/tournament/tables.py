"""The rounds, standings and cross-table of a tournament, as readers get them."""

from collections.abc import Mapping, Sequence
from itertools import takewhile
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from events.event import PlayerId
from events.game import Seat
from events.instant import Instant
from events.tournament import Pairing, Walkover
from games.tournament.standings import Mark, Outing, Standing, outings
from games.tournament.state import Round, Tournament
from projections.listing import Listing
from projections.tournament.season import Progress, Season, counted
from projections.view import Names, Person, Result, person, result_of

Presence: TypeAlias = Literal["active", "withdrawn", "removed", "disqualified"]


class DecisionView(Struct, frozen=True):
    cause: Literal["time", "forfeit"]
    ranks: tuple[int, ...]
    scores: tuple[int, ...]


class TableView(Struct, frozen=True, kw_only=True):
    table: int
    game: str
    players: Annotated[list[Person], Meta(description="In seat order")]
    status: Literal["playing", "ended"]
    scores: Sequence[int]
    to_move: Seat | None
    deadline: Instant | None
    result: Result | None
    disputed: Annotated[bool, Meta(description="Whether a dispute waits for a ruling")]
    decided: Annotated[DecisionView | None, Meta(description="What counts in place of `result`")] = None
    annulled: Annotated[bool, Meta(description="Whether one of its players is disqualified")] = False


class RoundView(Struct, frozen=True, kw_only=True):
    round: int
    games: list[str]
    bye: PlayerId | None
    walkovers: tuple[Walkover, ...]
    tables: list[TableView]
    until: Annotated[Instant | None, Meta(description="When its unfinished games are decided")] = None


class StandingView(Struct, frozen=True, kw_only=True):
    place: Annotated[int, Meta(description="Equals share one")]
    player: Person
    status: Presence
    wins: Annotated[float, Meta(description="A draw is half a win")]
    spread: int
    head_to_head: Annotated[float, Meta(description="Wins against those level on wins and spread")]
    opposition: Annotated[float, Meta(description="The wins of every opponent played")]
    score: int
    won: int
    drawn: int
    lost: int
    byes: int
    walkovers: int


class Cell(Struct, frozen=True, kw_only=True):
    round: int
    result: Mark
    wins: float
    opponent: PlayerId | None
    game: str | None
    score: int
    spread: int


class CrossRow(Struct, frozen=True):
    player: Person
    rounds: Annotated[list[Cell | None], Meta(description="One for each round; null where not paired")]


def presence(tournament: Tournament, player: PlayerId) -> Presence:
    return tournament.left.get(player) or "active"


def round_views(season: Season, live: Mapping[str, Listing], names: Names) -> list[RoundView]:
    return [
        RoundView(
            round=played.number,
            games=[game.stream for game in played.games],
            bye=played.bye,
            walkovers=played.walkovers,
            tables=[_table(season, played, game, live.get(game.stream), names) for game in played.games],
            until=played.until,
        )
        for played in _seated_rounds(season)
    ]


def standing_views(tournament: Tournament, table: Sequence[Standing], names: Names) -> list[StandingView]:
    return [
        StandingView(
            place=row.place,
            player=person(row.player, names),
            status=presence(tournament, row.player),
            wins=row.half_wins / 2,
            spread=row.spread,
            head_to_head=row.head_to_head / 2,
            opposition=row.opposition / 2,
            score=row.score,
            won=row.won,
            drawn=row.drawn,
            lost=row.lost,
            byes=row.byes,
            walkovers=row.walkovers,
        )
        for row in table
    ]


def cross_table(season: Season, table: Sequence[Standing], names: Names) -> list[CrossRow]:
    cards, rounds = outings(season.tournament, season.results), _seated_rounds(season)
    rows = []
    for row in table:
        cells = {outing.round: _cell(outing) for outing in cards.get(row.player, ())}
        rows.append(CrossRow(person(row.player, names), [cells.get(played.number) for played in rounds]))
    return rows


def _seated_rounds(season: Season) -> list[Round]:
    return list(takewhile(season.is_seated, season.tournament.rounds))


def _table(season: Season, played: Round, game: Pairing, live: Listing | None, names: Names) -> TableView:
    progress = season.games[game.stream]
    ending = progress.ending
    live = None if ending else live
    return TableView(
        table=game.table,
        game=game.stream,
        players=[person(player, names) for player in game.players],
        status="ended" if ending else "playing",
        scores=ending.scores if ending else live.scores if live else (0, 0),
        to_move=live.to_move if live else None,
        deadline=live.deadline if live else None,
        result=result_of(ending, progress.ruling),
        disputed=bool(progress.open_disputes),
        decided=_decision(season.tournament, played, game.stream, progress),
        annulled=not season.tournament.counts(game),
    )


def _decision(tournament: Tournament, played: Round, game: str, progress: Progress) -> DecisionView | None:
    decision = tournament.decided.get(game)
    if decision is None or decision.result != counted(tournament, played, game, progress):
        return None
    return DecisionView(
        "forfeit" if decision.leaver else "time", decision.result.ranks, decision.result.scores
    )


def _cell(outing: Outing) -> Cell:
    return Cell(
        round=outing.round,
        result=outing.result,
        wins=outing.half_wins / 2,
        opponent=outing.opponent,
        game=outing.game,
        score=outing.score,
        spread=outing.spread,
    )
