"""Remembers whose token is whose and who is called what, so that a move needs no query for either."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from hashlib import sha256

from asyncpg import Record

from events.event import PlayerId
from events.store.database import Database, Pool
from games.seats import bot_level
from projections.players.people import person_in, read_people
from projections.view import Person
from service.database.wake_ups import WakeUps
from service.people.names import folded
from service.people.sanctions import suspension_of
from service.refusals import NotFound, NotSignedIn

MOST_REMEMBERED = 50_000


class BadToken(NotSignedIn):
    message = "The token is unknown or has been revoked. Sign in again."


class Directory:
    """The database announces every change to an account. While we cannot hear it, we remember nothing."""

    def __init__(self, pool: Pool, wake_ups: WakeUps) -> None:
        self._pool = pool
        self._wake_ups = wake_ups
        self._bearers: dict[str, Person] = {}
        self._tokens: dict[str, set[str]] = {}  # those of `_bearers`, by their player's id
        self._names: dict[PlayerId, Person] = {}
        self._changed_meanwhile: dict[object, set[str | None]] = {}  # for each query that is under way
        wake_ups.on("accounts", self.forget)

    def forget(self, players: Collection[str] | None = None) -> None:
        """All that we remember of these players, or of everyone."""
        for changed in self._changed_meanwhile.values():
            changed.update([None] if players is None else players)
        if players is None:
            self._bearers, self._tokens, self._names = {}, {}, {}
            return
        for player in players:
            self._names.pop(PlayerId(player), None)
            for token in self._tokens.pop(player, ()):
                self._bearers.pop(token, None)

    def remembered(self, token: str) -> Person | None:
        return self._bearers.get(token)

    async def bearer(self, token: str) -> Person:
        if player := self._bearers.get(token):
            return player
        with self._noting_changes() as changed:
            row = await self._account_with(token)
        if row["suspended"]:
            raise await suspension_of(self._pool, row["id"])
        player = person_in(row)
        if self._may_remember(player.id, changed):
            self._bearers[token] = player
            self._tokens.setdefault(player.id, set()).add(token)
        return player

    async def holder(self, token: str) -> Person:
        """Like `bearer`, but the account may be suspended."""
        return person_in(await self._account_with(token))

    async def names(self, players: Collection[PlayerId]) -> dict[PlayerId, Person]:
        """Those who have an account: not the server's bots, and not the erased."""
        found = {player: self._names[player] for player in players if player in self._names}
        if missing := [player for player in players if player not in found and not bot_level(player)]:
            with self._noting_changes() as changed:
                read = await read_people(self._pool, missing)
            for player, known in read.items():
                found[player] = known
                if self._may_remember(player, changed):
                    self._names[player] = known
        return found

    async def find(self, name_or_id: str) -> Person | None:
        player = PlayerId(name_or_id)
        return (await self.names([player])).get(player) or await find_player(self._pool, name_or_id)

    async def require(self, name_or_id: str) -> Person:
        if found := await self.find(name_or_id):
            return found
        raise NotFound(what="player")

    async def _account_with(self, token: str) -> Record:
        row = await self._pool.fetchrow(
            """SELECT players.id, name, automated, suspended
               FROM tokens JOIN players ON players.id = player WHERE hash = $1""",
            token_hash(token),
        )
        if row is None:
            raise BadToken
        return row

    @contextmanager
    def _noting_changes(self) -> Iterator[set[str | None]]:
        """Who changed during a query, whose answer may so be stale for them. None stands for everyone."""
        query = object()
        try:
            yield self._changed_meanwhile.setdefault(query, set())
        finally:
            del self._changed_meanwhile[query]

    def _may_remember(self, player: PlayerId, changed: set[str | None]) -> bool:
        if len(self._bearers) + len(self._names) > MOST_REMEMBERED:
            self.forget()
        return changed.isdisjoint((player, None)) and self._wake_ups.listening.is_set()


def token_hash(token: str) -> bytes:
    return sha256(token.encode(errors="replace")).digest()


async def find_player(db: Database, name: str) -> Person | None:
    row = await db.fetchrow("SELECT id, name, automated FROM players WHERE folded = $1", folded(name))
    return person_in(row) if row else None
