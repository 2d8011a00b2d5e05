"""The read model behind ratings. A new result and a ruling are one case: rate again from that game on."""

from collections.abc import Mapping, Sequence

from events.event import PlayerId
from events.store.database import Connection
from projections.finished import Finished, gives_result, read_finished
from projections.follow import Logged, ReadModel
from projections.players.ratings import RatedGame, Skill, Step, fold

GAMES_A_PAGE = 250  # The server goes on with its other work between pages.


async def _apply(connection: Connection, appends: Sequence[Logged]) -> None:
    results = await read_finished(connection, [*filter(gives_result, appends)])
    rated = [(append, game) for append, game in results if game.terms.rated]
    if not rated:
        return
    changed = await _add(connection, [(append, game) for append, game in rated if len(game.rankings) == 1])
    for _, game in rated:
        if len(game.rankings) > 1:
            changed += await _overrule(connection, game)
    for ruleset in {ruleset for ruleset, _ in changed}:
        start = min(position for name, position in changed if name == ruleset)
        await _rate_from(connection, ruleset, start)


async def _add(connection: Connection, ended: Sequence[tuple[Logged, Finished]]) -> list[tuple[str, int]]:
    await connection.executemany(
        """INSERT INTO rated_games (position, game, ruleset, ended, players, ranks)
           VALUES ($1, $2, $3, $4, $5, $6)""",
        [
            (append.position, game.id, game.terms.ruleset, game.ended, game.players, game.ranks)
            for append, game in ended
        ],
    )
    return [(game.terms.ruleset, append.position) for append, game in ended]


async def _overrule(connection: Connection, game: Finished) -> list[tuple[str, int]]:
    rows = await connection.fetch(
        "UPDATE rated_games SET ranks = $2 WHERE game = $1 AND ranks <> $2 RETURNING ruleset, position",
        game.id,
        game.ranks,
    )
    return [(ruleset, position) for ruleset, position in rows]


async def _rate_from(connection: Connection, ruleset: str, start: int) -> None:
    while games := await _page(connection, ruleset, start):
        skills = await _skills_before(connection, ruleset, games)
        await _save_history(connection, ruleset, games, list(fold(games, skills)))
        await _save_ratings(connection, ruleset, skills)
        if len(games) < GAMES_A_PAGE:
            return
        start = games[-1].position + 1


async def _page(connection: Connection, ruleset: str, start: int) -> list[RatedGame]:
    rows = await connection.fetch(
        """SELECT position, game, ended, players, ranks FROM rated_games
           WHERE ruleset <= $1 AND (ruleset, position) >= ($1, $2) ORDER BY ruleset, position LIMIT $3""",
        ruleset,
        start,
        GAMES_A_PAGE,
    )
    return [RatedGame(at, game, ended, (*players,), (*ranks,)) for at, game, ended, players, ranks in rows]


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


async def _save_ratings(connection: Connection, ruleset: str, skills: Mapping[PlayerId, Skill]) -> None:
    rated = {player: skill for player, skill in skills.items() if skill.games}
    if unrated := [player for player in skills if player not in rated]:
        await connection.execute(
            "DELETE FROM ratings WHERE player = ANY($1::text[]) AND ruleset = $2", unrated, ruleset
        )
    await connection.execute(
        """INSERT INTO ratings (ruleset, player, mu, sigma, games, provisional)
           SELECT $1, * FROM unnest($2::text[], $3::float8[], $4::float8[], $5::int[], $6::boolean[])
           ON CONFLICT (player, ruleset) DO UPDATE SET mu = excluded.mu, sigma = excluded.sigma,
               games = excluded.games, provisional = excluded.provisional""",
        ruleset,
        list(rated),
        [skill.mu for skill in rated.values()],
        [skill.sigma for skill in rated.values()],
        [skill.games for skill in rated.values()],
        [skill.provisional for skill in rated.values()],
    )


async def _clear(connection: Connection) -> None:
    await connection.execute("DELETE FROM ratings; DELETE FROM rating_history; DELETE FROM rated_games")


MODEL = ReadModel("ratings", _apply, _clear)
