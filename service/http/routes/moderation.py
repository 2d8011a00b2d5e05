"""What moderators do with accounts and invitations, and their log."""

from typing import Annotated

from msgspec import Meta, Struct

from events.instant import HOUR
from projections.view import Person
from service.accounts.feature import Accounts
from service.http.routes.sign_in import Password
from service.http.routing import Routes
from service.limits import Rate
from service.moderation.feature import (
    AccountActedOn,
    HandedLink,
    InvitationWithdrawn,
    ModeratedAccounts,
    Moderation,
    NewInvitation,
)
from service.moderation.reading import ModerationLog, SignUpInvitations
from service.moderation.rights import ModeratedAccount
from service.moderation.search import PlayerSearch
from service.paging import Paging, Position

MODERATORS_ACTS = Rate("acts of a moderator", 600, HOUR)
RESET_LINKS = Rate("reset links", 30, HOUR)

ROUTES = Routes("Moderation")


class Explained(Struct, frozen=True, forbid_unknown_fields=True):
    reason: Annotated[str, Meta(description="For the log, and for the player whom the act concerns")]


class Renaming(Explained, frozen=True):
    name: Annotated[str, Meta(max_length=200)]


class ResetLinkOrder(Explained, frozen=True):
    password: Annotated[Password, Meta(description="The moderator's own")]


class InvitationOrder(Explained, frozen=True):
    uses: Annotated[int, Meta(ge=1, le=1000, description="How many can sign up with it")] = 1
    days: Annotated[int, Meta(ge=1, le=365)] = 14


class LogFilter(Paging, frozen=True):
    player: Annotated[str, Meta(max_length=200, description="Only what was done to or by them")] = ""


@ROUTES.get("/moderation/players")
async def find_accounts(moderation: Moderation, player: Person, query: PlayerSearch) -> ModeratedAccounts:
    """For moderators: players, newest first. One with exactly the `name` comes before the rest."""
    return await moderation.accounts(player.id, query)


@ROUTES.get("/moderation/players/{name}")
async def get_account(moderation: Moderation, player: Person, name: str) -> ModeratedAccount:
    """For moderators: one player, and what I may do. An id or a former name will do for the name."""
    return await moderation.account(player.id, name)


@ROUTES.post("/moderation/players/{name}/rename", rate=MODERATORS_ACTS)
async def rename_player(moderation: Moderation, player: Person, name: str, body: Renaming) -> AccountActedOn:
    """For moderators: give a player another name."""
    return await moderation.rename(player.id, name, body.name, body.reason)


@ROUTES.post("/moderation/players/{name}/suspend", rate=MODERATORS_ACTS)
async def suspend_player(
    moderation: Moderation, player: Person, name: str, body: Explained
) -> AccountActedOn:
    """For moderators: shut a player out until they are restored. Their clocks keep running."""
    return await moderation.set_suspended(player.id, name, True, body.reason)


@ROUTES.post("/moderation/players/{name}/restore", rate=MODERATORS_ACTS)
async def restore_player(
    moderation: Moderation, player: Person, name: str, body: Explained
) -> AccountActedOn:
    """For moderators: let a suspended player back in."""
    return await moderation.set_suspended(player.id, name, False, body.reason)


@ROUTES.post("/moderation/players/{name}/mute", rate=MODERATORS_ACTS)
async def mute_player(moderation: Moderation, player: Person, name: str, body: Explained) -> AccountActedOn:
    """For moderators: stop a player from writing messages and announcements. They play on."""
    return await moderation.set_muted(player.id, name, True, body.reason)


@ROUTES.post("/moderation/players/{name}/unmute", rate=MODERATORS_ACTS)
async def unmute_player(moderation: Moderation, player: Person, name: str, body: Explained) -> AccountActedOn:
    """For moderators: let a muted player write again."""
    return await moderation.set_muted(player.id, name, False, body.reason)


@ROUTES.post("/moderation/players/{name}/reset-link", status=201, rate=RESET_LINKS)
async def make_reset_link(
    moderation: Moderation, accounts: Accounts, player: Person, name: str, body: ResetLinkOrder
) -> HandedLink:
    """For moderators: make a link that resets the password of a player with no confirmed address."""
    # A token that was left signed in must not be enough to take accounts over.
    await accounts.require_password(player.id, body.password)
    return await moderation.make_reset_link(player.id, name, body.reason)


@ROUTES.get("/moderation/invitations")
async def list_invitations(moderation: Moderation, player: Person, query: Paging) -> SignUpInvitations:
    """For moderators: the invitations to sign up that can still be used, newest first."""
    return await moderation.invitations(player.id, query)


@ROUTES.post("/moderation/invitations", status=201, rate=MODERATORS_ACTS)
async def make_invitation(moderation: Moderation, player: Person, body: InvitationOrder) -> NewInvitation:
    """For moderators: make a link with which people can sign up."""
    return await moderation.invite(player.id, body.uses, body.days, body.reason)


@ROUTES.post("/moderation/invitations/{invitation}/withdraw", rate=MODERATORS_ACTS)
async def withdraw_invitation(
    moderation: Moderation, player: Person, invitation: Position, body: Explained
) -> InvitationWithdrawn:
    """For moderators: make an invitation useless, whoever made it."""
    return await moderation.withdraw_invitation(player.id, invitation, body.reason)


@ROUTES.get("/moderation/log")
async def read_moderation_log(moderation: Moderation, player: Person, query: LogFilter) -> ModerationLog:
    """For moderators: what moderators and the operator have done, newest first."""
    return await moderation.log(player.id, query.player, query)
