"""Works every league's tables and promotions out again from its games, without the rules' own code."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import pairwise, permutations

import msgspec
from msgspec import Struct

from benchmarks.faults.checks.history import histories
from benchmarks.faults.club import DIVISION_SIZE, PROMOTED
from benchmarks.faults.rig import Rig
from events.entry import Recorded
from events.event import PlayerId
from events.game import GameCreated, GameEnded, PlayerJoined
from events.league import LeagueCreated, MemberSignedUp, SeasonStarted
from events.store.database import Connection
from events.tournament import TournamentCreated
from projections.league.seasons import SeasonView

Order = list[PlayerId]


class Side(Struct, frozen=True):
    """One player's part in a finished game."""

    player: PlayerId
    opponent: PlayerId
    wins: float
    spread: int
    score: int


class Season(Struct, frozen=True):
    league: str
    started: SeasonStarted
    signed_up: Order


async def games_exist_once(rig: Rig, db: Connection) -> list[str]:
    lineups = [lineup for season in await _seasons(db) for lineup in season.started.divisions]
    sides, losses = _sides(await histories(db, GameCreated)), []
    for lineup in lineups:
        met = Counter((side.player, side.opponent) for side in sides[lineup.stream])
        if met != Counter(permutations(lineup.players, 2)):
            losses.append(f"in {lineup.stream}, not every two members have played each other once")
    if sorted(lineup.stream for lineup in lineups) != sorted(await histories(db, TournamentCreated)):
        losses.append("the tournaments in the log are not the seasons' divisions, each once")
    return losses


async def tables_are_right(rig: Rig, db: Connection) -> list[str]:
    """Both as a server shows them, and as the next season's start has fixed them."""
    seasons, sides = await _seasons(db), _sides(await histories(db, GameCreated))
    fixed = {table.stream: table.order for season in seasons for table in season.started.tables}
    losses = []
    for season in seasons:
        answer = await rig.client.ask(f"/leagues/{season.league}/seasons/{season.started.season}")
        shown = msgspec.json.decode(answer.body, type=SeasonView).divisions
        for lineup, division in zip(season.started.divisions, shown, strict=True):
            merits = _merits(lineup.players, sides[lineup.stream])
            rows = {
                row.player.id: (row.wins, row.spread, row.head_to_head, row.opposition, row.score)
                for row in division.standings
            }
            if rows != merits or any(higher < lower for higher, lower in pairwise(rows.values())):
                losses.append(f"the table of {lineup.stream} is {rows}, and its games give {merits}")
            if fixed.get(lineup.stream, tuple(rows)) != tuple(rows):
                losses.append(f"the next season cites another order for {lineup.stream}")
    return losses


async def promotions_are_right(rig: Rig, db: Connection) -> list[str]:
    return [
        f"season {season.started.season} of {season.league} has the wrong members in its divisions"
        for season in await _seasons(db)
        if [list(lineup.players) for lineup in season.started.divisions] != _due_divisions(season)
    ]


async def _seasons(db: Connection) -> list[Season]:
    seasons = []
    for league, history in (await histories(db, LeagueCreated)).items():
        signed_up = Order()
        for event in (recorded.event for recorded in history):
            if isinstance(event, MemberSignedUp):
                signed_up.append(event.player)
            elif isinstance(event, SeasonStarted):
                seasons.append(Season(league, event, signed_up))
                signed_up = []
    return seasons


def _sides(games: Mapping[str, Sequence[Recorded]]) -> defaultdict[str, list[Side]]:
    """By division. A winner's spread is never below 0."""
    sides = defaultdict(list)
    for history in games.values():
        terms, ending = history[0].event, history[-1].event
        if isinstance(terms, GameCreated) and terms.tournament and isinstance(ending, GameEnded):
            players = [each.event.player for each in history if isinstance(each.event, PlayerJoined)]
            for own, other in (0, 1), (1, 0):
                lead, ranks = ending.scores[own] - ending.scores[other], ending.ranks
                wins = 0.5 if ranks[own] == ranks[other] else float(ranks[own] < ranks[other])
                spread = {1: max(lead, 0), 0.5: 0, 0: min(lead, 0)}[wins]
                side = Side(players[own], players[other], wins, spread, ending.scores[own])
                sides[terms.tournament.stream].append(side)
    return sides


def _due_divisions(season: Season) -> list[Order]:
    """For the club's two divisions, in which nobody is removed and at most one member stays out."""
    ladder = Order()
    if season.started.tables:
        upper, lower = (list(table.order) for table in season.started.tables)
        ladder = upper[:-PROMOTED] + lower[:PROMOTED] + upper[-PROMOTED:] + lower[PROMOTED:]
    ladder = [player for player in dict.fromkeys(ladder + season.signed_up) if player in season.signed_up]
    return [ladder[:DIVISION_SIZE], ladder[DIVISION_SIZE:]]


def _merits(players: Sequence[PlayerId], sides: Sequence[Side]) -> dict[PlayerId, tuple[float, ...]]:
    """Wins, spread, wins among those who are level, the wins of all opponents, and points."""
    cards = {player: [side for side in sides if side.player == player] for player in players}
    totals = {
        player: (sum(side.wins for side in card), sum(side.spread for side in card))
        for player, card in cards.items()
    }
    return {
        player: (
            *totals[player],
            sum(side.wins for side in card if totals[side.opponent] == totals[player]),
            sum(totals[side.opponent][0] for side in card),
            sum(side.score for side in card),
        )
        for player, card in cards.items()
    }
