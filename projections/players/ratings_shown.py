"""Reads ratings, their history and leaderboards, each by an index."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Annotated, TypeAlias

from msgspec import Meta, Struct
from msgspec.structs import asdict

from events.event import PlayerId
from events.instant import Instant
from events.store.database import Connection, Database, Pool
from events.store.ledger import LARGEST
from games.rulesets import RULESETS
from projections.players.people import person_in
from projections.players.places import places_of
from projections.players.ratings import Rating, Skill, Step, shown
from projections.view import Person

LedgerSize: TypeAlias = Annotated[int, Meta(description="These ratings follow from this many ledger leaves")]
Rerating: TypeAlias = Annotated[
    bool, Meta(description="These ratings are from before a ruling, and the new ones are being worked out")
]


class RatingAfter(Rating, frozen=True):
    """A player's rating just after a game."""

    position: Annotated[int, Meta(description="Of the game's ending in the ledger")]
    game: str
    at: Instant
    change: int


class Leader(Rating, frozen=True):
    place: Annotated[int, Meta(description="Equal ratings share one, as in 1, 2, 2, 4")]
    player: Person


class Leaderboard(Struct, frozen=True):
    ruleset: str
    players: Annotated[list[Leader], Meta(description="Established ratings first, then provisional ones")]
    next: str | None
    ledger_size: LedgerSize
    rerating: Rerating = False


@asynccontextmanager
async def snapshot(pool: Pool) -> AsyncIterator[tuple[Connection, int]]:
    """The ratings as of one moment, and how much of the ledger they follow from, for an audit to check."""
    async with pool.acquire() as db, db.transaction(isolation="repeatable_read", readonly=True):
        size = await db.fetchval(
            """SELECT least(position, (SELECT min(ledger_size) FROM reratings))
               FROM read_models WHERE name = 'ratings'"""
        )
        yield db, size or 0


async def ratings_of(db: Database, player: PlayerId) -> dict[str, Rating]:
    rows = await db.fetch("SELECT ruleset, mu, sigma, games FROM ratings WHERE player = $1", player)
    skills = {ruleset: Skill(*skill) for ruleset, *skill in rows}
    return {ruleset: shown(skills.get(ruleset, Skill())) for ruleset in RULESETS}


async def history(
    db: Database, player: PlayerId, ruleset: str, limit: int, before: int | None = None
) -> list[RatingAfter]:
    """Newest first."""
    rows = await db.fetch(
        f"""SELECT mu, sigma, games, position, game, ended, change
            FROM ({_points("$1", "$2", "position < $3", "$4")}) AS latest,
            LATERAL (SELECT game, ended FROM rated_games WHERE position = latest.position LIMIT 1) AS its
            ORDER BY position DESC""",
        player,
        ruleset,
        LARGEST if before is None else before,
        limit,
    )
    return [_after(*row) for row in rows]


async def after_game(db: Database, game: str) -> list[RatingAfter]:
    """By seat. Empty unless the game counts."""
    rows = await db.fetch(
        f"""SELECT mu, sigma, games, rated.position, game, ended, change
            FROM rated_games AS rated, unnest(players) WITH ORDINALITY AS seated (id, seat),
            LATERAL ({_points("seated.id", "rated.ruleset", "position = rated.position", "1")}) AS point
            WHERE game = $1 ORDER BY seat""",
        game,
    )
    return [_after(*row) for row in rows]


async def leaders(db: Database, ruleset: str, after: int, limit: int, *, bots: bool = True) -> list[Leader]:
    """From the line after `after`. Erased and suspended accounts take no place."""
    rows = await db.fetch(
        """SELECT mu, sigma, games, id, name, automated FROM ratings JOIN players ON id = player
           WHERE ruleset = $1 AND NOT suspended AND ($4 OR NOT automated)
           ORDER BY provisional, mu DESC, player OFFSET $2 LIMIT $3""",
        ruleset,
        after,
        limit,
        bots,
    )
    ratings = [shown(Skill(*row[:3])) for row in rows]
    places: dict[tuple[bool, int], int] = {}
    if after and ratings:  # The first row may share a place with the page before.
        first = await places_of(db, ruleset, ratings[0])
        places[ratings[0].provisional, ratings[0].rating] = first.among_all if bots else first.among_people
    return [
        Leader(
            **asdict(it), place=places.setdefault((it.provisional, it.rating), line), player=person_in(row)
        )
        for line, (it, row) in enumerate(zip(ratings, rows, strict=True), after + 1)
    ]


def rating_after(step: Step) -> RatingAfter:
    skill, game = step.after, step.game
    return _after(skill.mu, skill.sigma, skill.games, game.position, game.id, game.ended, step.change)


def _points(player: str, ruleset: str, where: str, limit: str) -> str:
    """A query for the newest points of a history, as readers see it while games are rated again.

    Each argument is a piece of SQL.
    """
    wanted = f"player = {player} AND ruleset = {ruleset} AND {where} ORDER BY position DESC LIMIT {limit}"
    rerating = f"FROM reratings WHERE ruleset = {ruleset}"
    return f"""(SELECT position, mu, sigma, games, change FROM former_history
                WHERE ledger_size = (SELECT ledger_size {rerating}) AND {wanted})
               UNION ALL
               (SELECT position, mu, sigma, games, change FROM rating_history
                WHERE position < coalesce((SELECT kept_from {rerating}), {LARGEST}) AND {wanted})
               ORDER BY position DESC LIMIT {limit}"""


def _after(
    mu: float, sigma: float, games: int, position: int, game: str, at: Instant, change: int
) -> RatingAfter:
    rating = asdict(shown(Skill(mu, sigma, games)))
    return RatingAfter(**rating, position=position, game=game, at=at, change=change)
