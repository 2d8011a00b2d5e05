"""Remembers whose token is whose and who is called what, so that a move needs no query for either."""

from collections.abc import Collection
from hashlib import sha256

from events.event import PlayerId
from events.store.database import Database, Pool
from games.refusals import NotAllowed
from games.seats import bot_level
from projections.view import Names, Person
from service.database.wake_ups import WakeUps
from service.people.names import folded
from service.refusals import NotSignedIn

MOST_REMEMBERED = 50_000


class BadToken(NotSignedIn):
    message = "The token is unknown or has been revoked. Sign in again."


class Suspended(NotAllowed):
    message = "This account is suspended."


class Directory:
    """The database announces every change to an account. While we cannot hear it, we remember nothing."""

    def __init__(self, pool: Pool, wake_ups: WakeUps) -> None:
        self._pool = pool
        self._wake_ups = wake_ups
        self._bearers: dict[str, Person] = {}
        self._names: dict[PlayerId, str] = {}
        wake_ups.on("accounts", lambda _: self.forget())

    def forget(self) -> None:
        # New dictionaries, so that a query that is under way writes its stale answer to the old ones.
        self._bearers, self._names = {}, {}

    async def bearer(self, token: str) -> Person:
        if player := self._bearers.get(token):
            return player
        bearers = self._bearers if self._may_remember() else {}
        row = await self._pool.fetchrow(
            """SELECT players.id, name, suspended FROM tokens JOIN players ON players.id = player
               WHERE hash = $1""",
            token_hash(token),
        )
        if row is None:
            raise BadToken
        if row["suspended"]:
            raise Suspended
        bearers[token] = Person(row["id"], row["name"])
        return bearers[token]

    async def names(self, players: Collection[PlayerId]) -> Names:
        """The names of those who have an account: not of bots, and not of the erased."""
        found = {player: self._names[player] for player in players if player in self._names}
        if missing := [player for player in players if player not in found and not bot_level(player)]:
            names = self._names if self._may_remember() else {}
            for player, name in await self._pool.fetch(
                "SELECT id, name FROM players WHERE id = ANY($1::text[])", missing
            ):
                found[player] = names[player] = name
        return found

    async def find(self, name_or_id: str) -> Person | None:
        for player, name in (await self.names([PlayerId(name_or_id)])).items():
            return Person(player, name)
        return await find_player(self._pool, name_or_id)

    def _may_remember(self) -> bool:
        if len(self._bearers) + len(self._names) > MOST_REMEMBERED:
            self.forget()
            return False
        return self._wake_ups.listening.is_set()


def token_hash(token: str) -> bytes:
    return sha256(token.encode(errors="replace")).digest()


async def find_player(db: Database, name: str) -> Person | None:
    row = await db.fetchrow("SELECT id, name FROM players WHERE folded = $1", folded(name))
    return Person(row["id"], row["name"]) if row else None
