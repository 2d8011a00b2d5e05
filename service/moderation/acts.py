"""Does what a moderator or the operator has decided, with its entry in the log and its notice, or nothing."""

import re
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from unicodedata import normalize

from events.event import PlayerId
from events.instant import Instant
from events.store.database import Connection, Database, Pool
from projections.notices import AccountAct
from projections.view import ERASED, Person
from service.accounts import invitations, links, players, recovery
from service.accounts.standing import hold_account, standing_of
from service.log.texts import LONGEST, clean_text
from service.moderation.log import Act, note, note_names
from service.moderation.rights import Deed, Moderator, require_may
from service.moderation.role import require_moderator, set_moderator
from service.notices.direct import tell_of_moderation
from service.people.names import clean_name
from service.refusals import NotFound
from service.talk.conversations import revise_latest


class Acts:
    """What moderators and the operator can both do. One that changes nothing is neither logged nor told."""

    def __init__(self, pool: Pool, now: Instant, moderator: Moderator | None, reason: str | None) -> None:
        self._pool = pool
        self._now = now
        self._moderator = moderator
        self._by = moderator.id if moderator else None
        self._reason = None if reason is None else clean_text("reason", reason)

    async def rename(self, player: PlayerId, name: str) -> Person | None:
        """Gives the player under the new name, unless they had it already."""
        async with self._on(player, "rename") as db:
            old_name = await db.fetchval("SELECT name FROM players WHERE id = $1", player)
            if clean_name(name) == old_name:
                return None
            renamed = await players.rename(db, player, name, self._now)
            entry = await self._note_and_tell(db, "renamed", player, renamed.name)
            await note_names(db, entry, old_name, renamed)
            return renamed

    async def set_suspended(self, player: PlayerId, suspended: bool) -> bool:
        """Says whether that changed anything."""
        async with self._on(player, "suspend" if suspended else "restore") as db:
            if changed := await players.set_suspended(db, player, suspended):
                await links.cancel_handed_links(db, player)
                await invitations.end_those_of(db, player)
                await self._note_and_tell(db, "suspended" if suspended else "restored", player)
            return changed

    async def set_muted(self, player: PlayerId, muted: bool) -> bool:
        """Says whether that changed anything."""
        async with self._on(player, "mute") as db:
            changed = await db.fetchval(
                "UPDATE players SET muted = $2 WHERE id = $1 AND muted <> $2 RETURNING true", player, muted
            )
            if changed:
                await self._note_and_tell(db, "muted" if muted else "unmuted", player)
                await revise_latest(db, player)
            return bool(changed)

    async def invite(self, count: int, uses: int, days: int) -> dict[int, str]:
        """Gives each link by its number, without the site's address."""
        async with self._transaction() as db:
            entry = await self._note(db, "invited", places=count * uses)
            made = [await invitations.invite(db, uses, days, self._by, entry) for _ in range(count)]
            return {await invitations.number_of(db, each): f"/sign-up#{each}" for each in made}

    async def withdraw_invitations(self, number: int | None = None) -> int:
        """One, or all. Says how many could still have been used."""
        async with self._transaction() as db:
            if left := await invitations.withdraw(db, number):
                act: Act = "all_invitations_withdrawn" if number is None else "invitation_withdrawn"
                await self._note(db, act, places=sum(left))
            return len(left)

    @asynccontextmanager
    async def _transaction(self) -> AsyncIterator[Connection]:
        async with self._pool.acquire() as db, db.transaction():
            if self._by:
                await require_moderator(db, self._by)
            yield db

    @asynccontextmanager
    async def _on(self, player: PlayerId, measure: Deed | None = None) -> AsyncIterator[Connection]:
        """Holds the account, so that what allowed the act stays true until it is stored."""
        async with self._transaction() as db:
            if not await hold_account(db, player):
                raise NotFound(what="player")
            if self._moderator and measure:
                require_may(measure, await standing_of(db, player), self._moderator)
            yield db

    async def _note(
        self, db: Database, act: Act, target: PlayerId | None = None, places: int | None = None
    ) -> int:
        return await note(db, self._now, self._by, act, target, self._reason, places)

    async def _note_and_tell(
        self, db: Database, act: AccountAct, player: PlayerId, new_name: str | None = None
    ) -> int:
        await tell_of_moderation(db, self._now, player, act, self._reason or "", new_name)
        return await self._note(db, act, player)


class ModeratorsActs(Acts):
    def __init__(self, pool: Pool, now: Instant, moderator: Moderator, reason: str) -> None:
        super().__init__(pool, now, moderator, reason)

    async def make_reset_link(self, player: PlayerId) -> str:
        """Gives it without the site's address. It replaces any earlier one, which may have been lost."""
        async with self._on(player, "reset-link") as db:
            await links.cancel_handed_links(db, player)
            await self._note_and_tell(db, "reset_link", player)
            return "/reset#" + await links.new_link(db, player, "reset", None, self._now, self._by)


class OperatorsActs(Acts):
    def __init__(self, pool: Pool, now: Instant, reason: str | None) -> None:
        super().__init__(pool, now, None, reason)

    async def set_moderator(self, player: PlayerId, wanted: bool) -> bool:
        """Says whether that changed anything."""
        async with self._on(player) as db:
            if changed := await set_moderator(db, player, wanted):
                await links.cancel_handed_links(db, player)
                await self._note_and_tell(db, "made_moderator" if wanted else "no_longer_moderator", player)
            return changed

    async def note_arbiter(self, player: PlayerId, appointed: bool) -> None:
        """The change itself is an event, which has been appended on a connection of its own."""
        async with self._on(player) as db:
            if appointed:
                await links.cancel_handed_links(db, player)
            await self._note(db, "made_arbiter" if appointed else "no_longer_arbiter", player)

    async def reset_password(self, player: PlayerId) -> str:
        async with self._on(player) as db:
            await self._note(db, "password_reset", player)
            return await recovery.reset_at_random(db, player)

    async def erase(self, player: Person, erase_all: Callable[[PlayerId], Awaitable[None]]) -> None:
        """This reason outlasts the account, so the player's names are taken out of it."""
        former = await self._pool.fetch("SELECT old_name FROM renames WHERE player = $1", player.id)
        reason = self._reason and _without(self._reason, [player.name, *(name for [name] in former)])
        await erase_all(player.id)
        await note(self._pool, self._now, None, "erased", player.id, reason)


def _without(text: str, names: list[str]) -> str:
    any_name = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    nameless = re.sub(rf"(?<!\w)(?:{any_name})(?!\w)", ERASED, normalize("NFC", text), flags=re.IGNORECASE)
    return nameless[: LONGEST["reason"]]
