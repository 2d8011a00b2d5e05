"""The read model behind ratings. A new result and a ruling are one case: rate again from that game on."""

from collections.abc import Sequence

from events.store.database import Connection
from projections.finished import Finished, gives_result, read_finished
from projections.follow import Logged, ReadModel, without_plain_moves
from projections.players import rerating
from projections.players.rating_pages import rate_page

GAMES_A_PAGE = 250  # The server goes on with its other work between pages.
GAMES_AT_ONCE = 1000  # of one ruleset. Lists wait for these, so any more are rated in the background.


async def _apply(connection: Connection, appends: Sequence[Logged]) -> None:
    results = await read_finished(connection, [*filter(gives_result, without_plain_moves(appends))])
    rated = [(append, game) for append, game in results if game.is_rated]
    if not rated:
        return
    if any(len(game.ranks) not in (0, len(game.players)) for _, game in rated):
        raise ValueError("a result does not rank each seat")  # Once stored, it would stop the background.
    await rerating.hold(connection)
    changed = await _add(connection, [(append, game) for append, game in rated if len(game.rankings) == 1])
    for _, game in rated:
        if len(game.rankings) > 1:
            changed += await _overrule(connection, game)
    earliest = dict(sorted(changed, reverse=True))
    if await rerating.is_under_way(connection) or await _is_too_much(connection, earliest):
        await rerating.put_off(connection, earliest, appends[0].position)
        return
    for ruleset, start in earliest.items():
        await _rate_from(connection, ruleset, start)


async def _add(connection: Connection, ended: Sequence[tuple[Logged, Finished]]) -> list[tuple[str, int]]:
    await connection.executemany(
        """INSERT INTO rated_games (position, game, ruleset, ended, players, ranks, format)
           VALUES ($1, $2, $3, $4, $5, $6, $7)""",
        [
            (
                append.position,
                game.id,
                game.terms.ruleset,
                game.ended,
                game.players,
                game.ranks,
                game.terms.format,
            )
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


async def _is_too_much(connection: Connection, starts: dict[str, int]) -> bool:
    for ruleset, start in starts.items():
        if await connection.fetchval(
            """SELECT true FROM rated_games WHERE ruleset <= $1 AND (ruleset, position) >= ($1, $2)
               ORDER BY ruleset, position OFFSET $3 LIMIT 1""",
            ruleset,
            start,
            GAMES_AT_ONCE,
        ):
            return True
    return False


async def _rate_from(connection: Connection, ruleset: str, start: int) -> None:
    while len(games := await rate_page(connection, ruleset, start, GAMES_A_PAGE, "ratings")) == GAMES_A_PAGE:
        start = games[-1].position + 1


async def _work_off(connection: Connection) -> bool:
    return await rerating.go_on(connection, GAMES_A_PAGE)


_TABLES = ("ratings", "rating_history", "rated_games", "reratings", "former_history", "coming_ratings")
MODEL = ReadModel.of_tables("ratings", _TABLES, _apply, _work_off)
