"""Lets moderators find players and act on their accounts, and logs each act."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from events.event import PlayerId
from events.instant import DAY, Instant
from service.accounts.links import VALID_SECONDS
from service.accounts.standing import standing_of, standings_of
from service.feature import Caller, Feature
from service.moderation import reading
from service.moderation.acts import ModeratorsActs
from service.moderation.log import Act
from service.moderation.reading import LoggedAct, ModerationLog, SignUpInvitations
from service.moderation.rights import ModeratedAccount, Moderator, as_seen_by, read_moderator
from service.moderation.role import is_moderator, require_moderator
from service.moderation.search import PlayerSearch, known_as, search
from service.paging import Paging
from service.site import Site

Changed = Annotated[bool, Meta(description="False if it was so already. Nothing was then logged")]


class ModeratedAccounts(Struct, frozen=True):
    players: list[ModeratedAccount]
    next: str | None


class AccountActedOn(Struct, frozen=True):
    account: ModeratedAccount
    changed: Changed


class InvitationWithdrawn(Struct, frozen=True):
    changed: Changed


class HandedLink(Struct, frozen=True):
    link: Annotated[str, Meta(description="Shown only now. Just the path, on a server with no --public-url")]
    seconds: Annotated[int, Meta(description="For how long it works")]


class NewInvitation(HandedLink, frozen=True):
    number: int


class ActOnMe(Struct, frozen=True):
    at: Instant
    by: Literal["moderator", "operator"]
    act: Act
    reason: str | None
    old_name: str | None
    new_name: str | None


class ModerationExport(Struct, frozen=True):
    moderator: bool
    acts_on_me: list[ActOnMe]
    acts_as_moderator: list[LoggedAct]


class Moderation(Feature):
    """Each method is for moderators only, and takes a player by `name` or id."""

    export_type = ModerationExport

    def __init__(self, site: Site) -> None:
        self._pool = site.pool
        self._clock = site.clock
        self._directory = site.directory
        self._follower = site.follower
        self._sends_mail = site.settings.sends_mail
        self._public_root = (site.settings.public_url or "").strip().rstrip("/")

    async def accounts(self, moderator: PlayerId, wanted: PlayerSearch) -> ModeratedAccounts:
        reader = await self._moderator(moderator)
        players, after = await search(self._pool, wanted)
        found = await standings_of(self._pool, players)
        return ModeratedAccounts([as_seen_by(reader, each) for each in found], after)

    async def account(self, moderator: PlayerId, name: str) -> ModeratedAccount:
        return await self._shown(*await self._parties(moderator, name))

    async def rename(self, moderator: PlayerId, name: str, new_name: str, reason: str) -> AccountActedOn:
        actor, player = await self._parties(moderator, name)
        renamed = await self._acts(actor, reason).rename(player, new_name)
        return await self._acted_on(actor, player, renamed is not None)

    async def set_suspended(
        self, moderator: PlayerId, name: str, suspended: bool, reason: str
    ) -> AccountActedOn:
        actor, player = await self._parties(moderator, name)
        changed = await self._acts(actor, reason).set_suspended(player, suspended)
        return await self._acted_on(actor, player, changed)

    async def set_muted(self, moderator: PlayerId, name: str, muted: bool, reason: str) -> AccountActedOn:
        actor, player = await self._parties(moderator, name)
        changed = await self._acts(actor, reason).set_muted(player, muted)
        return await self._acted_on(actor, player, changed)

    async def make_reset_link(self, moderator: PlayerId, name: str, reason: str) -> HandedLink:
        actor, player = await self._parties(moderator, name)
        path = await self._acts(actor, reason).make_reset_link(player)
        return HandedLink(self._public_root + path, VALID_SECONDS["reset"])

    async def invitations(self, moderator: PlayerId, paging: Paging) -> SignUpInvitations:
        await require_moderator(self._pool, moderator)
        return await reading.open_invitations(self._pool, paging)

    async def invite(self, moderator: PlayerId, uses: int, days: int, reason: str) -> NewInvitation:
        acts = self._acts(await self._moderator(moderator), reason)
        [(number, path)] = (await acts.invite(1, uses, days)).items()
        return NewInvitation(self._public_root + path, days * DAY, number)

    async def withdraw_invitation(self, moderator: PlayerId, number: int, reason: str) -> InvitationWithdrawn:
        acts = self._acts(await self._moderator(moderator), reason)
        return InvitationWithdrawn(await acts.withdraw_invitations(number) > 0)

    async def log(self, moderator: PlayerId, name: str, paging: Paging) -> ModerationLog:
        await require_moderator(self._pool, moderator)
        player = await known_as(self._pool, self._directory, name) if name else None
        return await reading.log_page(self._pool, player, paging)

    async def export(self, caller: Caller) -> ModerationExport:
        me = caller.player.id
        logged = await reading.logged_acts(self._pool, me)
        mine = [each for each in logged if each.moderator and each.moderator.id == me]
        # How a report was closed could give its reporter away.
        on_me = [
            each for each in logged if each.target and each.target.id == me and each.act != "report_closed"
        ]
        return ModerationExport(await is_moderator(self._pool, me), list(map(_as_told, on_me)), mine)

    async def _moderator(self, player: PlayerId) -> Moderator:
        await require_moderator(self._pool, player)
        await self._follower.settle("lobby")
        return await read_moderator(self._pool, player, self._sends_mail)

    async def _parties(self, moderator: PlayerId, name: str) -> tuple[Moderator, PlayerId]:
        return await self._moderator(moderator), await known_as(self._pool, self._directory, name)

    def _acts(self, moderator: Moderator, reason: str) -> ModeratorsActs:
        return ModeratorsActs(self._pool, self._clock(), moderator, reason)

    async def _shown(self, moderator: Moderator, player: PlayerId) -> ModeratedAccount:
        return as_seen_by(moderator, await standing_of(self._pool, player))

    async def _acted_on(self, moderator: Moderator, player: PlayerId, changed: bool) -> AccountActedOn:
        self._directory.forget([player])
        return AccountActedOn(await self._shown(moderator, player), changed)


def _as_told(act: LoggedAct) -> ActOnMe:
    """A player is not told which moderator it was."""
    by: Literal["moderator", "operator"] = "moderator" if act.moderator else "operator"
    return ActOnMe(act.at, by, act.act, act.reason, act.old_name, act.new_name)
