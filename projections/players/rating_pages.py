"""Rates a page of stored games, and writes what follows from them."""

from collections.abc import Mapping, Sequence
from typing import Literal

from events.event import PlayerId
from events.store.database import Connection
from projections.players.ratings import RatedGame, Skill, Step, fold

_REPLACING = """ON CONFLICT (player, ruleset) DO UPDATE SET mu = excluded.mu, sigma = excluded.sigma,
    games = excluded.games, provisional = excluded.provisional"""


async def rate_page(
    connection: Connection, ruleset: str, start: int, most: int, into: Literal["ratings", "coming_ratings"]
) -> list[RatedGame]:
    """Gives the games that it took, from position `start` on. The history before that must be right."""
    if games := await _page(connection, ruleset, start, most):
        skills = await _skills_before(connection, ruleset, games)
        await _save_history(connection, ruleset, games, list(fold(games, skills)))
        await _save_ratings(connection, ruleset, skills, into)
    return games


async def _page(connection: Connection, ruleset: str, start: int, most: int) -> list[RatedGame]:
    rows = await connection.fetch(
        """SELECT position, game, ended, players, ranks, format FROM rated_games
           WHERE ruleset <= $1 AND (ruleset, position) >= ($1, $2) ORDER BY ruleset, position LIMIT $3""",
        ruleset,
        start,
        most,
    )
    return [
        RatedGame(at, game, ended, (*players,), (*ranks,), version)
        for at, game, ended, players, ranks, version in rows
    ]


async def _skills_before(
    connection: Connection, ruleset: str, games: Sequence[RatedGame]
) -> dict[PlayerId, Skill]:
    skills = {player: Skill() for game in games for player in game.players}
    rows = await connection.fetch(
        """SELECT wanted, mu, sigma, games FROM unnest($1::text[]) AS wanted, LATERAL (
               SELECT mu, sigma, games FROM rating_history
               WHERE player = wanted AND ruleset = $2 AND position < $3
               ORDER BY position DESC LIMIT 1) AS latest""",
        list(skills),
        ruleset,
        games[0].position,
    )
    return skills | {player: Skill(*skill) for player, *skill in rows}


async def _save_history(
    connection: Connection, ruleset: str, games: Sequence[RatedGame], steps: Sequence[Step]
) -> None:
    for void in (game for game in games if not game.ranks):
        await connection.execute(
            "DELETE FROM rating_history WHERE player = ANY($1::text[]) AND ruleset = $2 AND position = $3",
            void.players,
            ruleset,
            void.position,
        )
    await connection.execute(
        """INSERT INTO rating_history (ruleset, player, position, mu, sigma, games, change)
           SELECT $1, *
           FROM unnest($2::text[], $3::bigint[], $4::float8[], $5::float8[], $6::int[], $7::int[])
           ON CONFLICT (player, ruleset, position) DO UPDATE
           SET mu = excluded.mu, sigma = excluded.sigma, games = excluded.games, change = excluded.change""",
        ruleset,
        [step.player for step in steps],
        [step.game.position for step in steps],
        [step.after.mu for step in steps],
        [step.after.sigma for step in steps],
        [step.after.games for step in steps],
        [step.change for step in steps],
    )


async def _save_ratings(
    connection: Connection, ruleset: str, skills: Mapping[PlayerId, Skill], table: str
) -> None:
    await connection.execute(
        f"""INSERT INTO {table} (ruleset, player, mu, sigma, games, provisional)
            SELECT $1, * FROM unnest($2::text[], $3::float8[], $4::float8[], $5::int[], $6::boolean[])
            {_REPLACING}""",
        ruleset,
        list(skills),
        [skill.mu for skill in skills.values()],
        [skill.sigma for skill in skills.values()],
        [skill.games for skill in skills.values()],
        [skill.provisional for skill in skills.values()],
    )
    if table == "ratings" and (unrated := [player for player, skill in skills.items() if not skill.games]):
        await connection.execute(
            "DELETE FROM ratings WHERE player = ANY($1::text[]) AND ruleset = $2", unrated, ruleset
        )


async def take_coming_ratings(connection: Connection) -> None:
    await connection.execute(
        f"""WITH coming AS (DELETE FROM coming_ratings RETURNING *), unrated AS (
                DELETE FROM ratings
                WHERE (player, ruleset) IN (SELECT player, ruleset FROM coming WHERE games = 0))
            INSERT INTO ratings SELECT * FROM coming WHERE games > 0 {_REPLACING}"""
    )
