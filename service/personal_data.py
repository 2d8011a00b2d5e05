"""Exports all that the server holds about a person, or erases them, by asking each feature for its part."""

from collections.abc import Iterable, Sequence
from typing import Any

from msgspec import Struct, defstruct
from msgspec.structs import asdict, fields

from events.event import PlayerId
from events.store.texts import disown_texts
from projections.models import notices, player_keys
from service.accounts.name_register import hold_name
from service.feature import Caller, Feature
from service.reports.filing import disown_reports
from service.site import Site


class PersonalData(Feature):
    """It is made from all the other features, and so is not in their list."""

    def __init__(self, site: Site, others: Sequence[Feature]) -> None:
        self._pool = site.pool
        self._clock = site.clock
        self._directory = site.directory
        self._follower = site.follower
        self._others = others

    async def export_all(self, caller: Caller) -> dict[str, Any]:
        """It has the shape that `export_shape` gives."""
        await self._follower.settle()
        whole: dict[str, Any] = {}
        for feature in self._others:
            whole |= asdict(await feature.export(caller))
        return whole

    async def erase_all(self, player: PlayerId) -> None:
        """Events hold only an id and salted hashes, so every chain stays as it was.

        The account goes first, so that it can begin nothing new. If the rest is cut short, deadlines do it.
        """
        await self._follower.settle()
        shared = [text for feature in self._others for text in await feature.shared_texts(player)]
        await self._delete_account(player, shared)
        self._directory.forget([player])
        await self._follower.settle()
        for feature in reversed(self._others):
            await feature.erase(player)

    async def _delete_account(self, player: PlayerId, shared: Sequence[str]) -> None:
        async with self._pool.acquire() as connection, connection.transaction():
            # A rebuild of a model that refers to players and this deletion would each wait for the other.
            await connection.executemany(
                "SELECT pg_advisory_xact_lock_shared(hashtext('read model'), hashtext($1))",
                [[notices.MODEL.name], [player_keys.MODEL.name]],
            )
            # Reports are closed with the account locked first, and then the report and its text.
            await connection.execute("SELECT FROM players WHERE id = $1 FOR UPDATE", player)
            await disown_reports(connection, shared, player)
            await disown_texts(connection, shared, player)
            # Foreign keys take the rest.
            if name := await connection.fetchval("DELETE FROM players WHERE id = $1 RETURNING name", player):
                await hold_name(connection, name, self._clock())


def export_shape(features: Iterable[type[Feature]]) -> type[Struct]:
    """The fields of all the parts."""
    parts: dict[str, Any] = {}
    for feature in features:
        for field in fields(feature.export_type):
            if field.name in parts:
                raise TypeError(f"{feature.__name__} exports `{field.name}`, and so does another feature")
            parts[field.name] = field.type
    return defstruct("Export", parts.items(), frozen=True)
