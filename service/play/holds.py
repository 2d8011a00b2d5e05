"""Holds a new game back until its creator has joined, and withdraws it if they never do.

Creating and joining are two requests, since a player's entropy must follow the server's commitment.
"""

from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager, suppress

from events.instant import MINUTE, Instant, later
from events.store.database import Database
from games.commands import Cancel
from games.refusals import AlreadySeated, Refusal
from games.state import Game
from projections.deferred_invitations import defer_invitations
from service.clock import Clock
from service.log.referee import Referee

HOLD_SECONDS = 5 * MINUTE
SWEEP_SECONDS = 20


class Holds:
    def __init__(self, db: Database, referee: Referee, clock: Clock) -> None:
        self._db = db
        self._referee = referee
        self._clock = clock

    @asynccontextmanager
    async def holding(self, game: str, *, has_guests: bool) -> AsyncIterator[None]:
        """For the game's creation. The hold comes first, so that no crash leaves a game without it."""
        if has_guests:
            await defer_invitations(self._db, game)
        is_new = await self._db.fetchval(
            "INSERT INTO held_games VALUES ($1, $2) ON CONFLICT DO NOTHING RETURNING true",
            game,
            later(self._clock(), HOLD_SECONDS),
        )
        try:
            yield
        except Refusal:
            if is_new:
                await self.release(game)
            raise

    async def release(self, game: str) -> None:
        await self._db.execute("DELETE FROM held_games WHERE game = $1", game)

    async def among(self, games: Collection[str]) -> set[str]:
        if not games:
            return set()
        rows = await self._db.fetch("SELECT game FROM held_games WHERE game = ANY($1::text[])", list(games))
        return {game for (game,) in rows}

    async def all(self) -> list[str]:
        return [game for (game,) in await self._db.fetch("SELECT game FROM held_games")]

    async def withdraw_overdue(self) -> None:
        for (game,) in await self._db.fetch("SELECT game FROM held_games WHERE until <= $1", self._clock()):
            with suppress(Refusal):
                await self._referee.submit(game, _withdrawal)
            await self.release(game)


def _withdrawal(game: Game, at: Instant) -> Cancel:
    if game.seat_of(game.terms.creator) is not None:
        raise AlreadySeated
    return Cancel(game.terms.creator)
