"""Says which acts a moderator may do to an account, for the page that offers them and for the act itself."""

from typing import Annotated, Literal, TypeAlias, get_args

from msgspec import Meta, Struct
from msgspec.structs import asdict

from events.event import PlayerId
from events.store.database import Database
from games.refusals import NotAllowed, Refusal, WrongMoment
from projections.models import lobby
from service.accounts.standing import AccountStanding

Measure: TypeAlias = Literal["rename", "suspend", "restore", "reset-link"]
Deed: TypeAlias = Literal[Measure, "mute"]  # Programs know the measures, so that list does not grow.


class OwnAccount(NotAllowed):
    message = "A moderator cannot act on their own account."


class FellowModerator(NotAllowed):
    message = "That player is a moderator. Only the operator can act on their account."


class ArbitersAccount(NotAllowed):
    message = (
        "That player is an arbiter. Only the operator can suspend or restore them, or reset their password."
    )


class OwnOpponent(NotAllowed):
    message = (
        "You are playing a game against that player. "
        "Another moderator or the operator can suspend them or reset their password."
    )


class HasMail(NotAllowed):
    message = "That player has a confirmed mail address, and can ask for a link there."


class PlayerSuspended(WrongMoment):
    message = "That player is suspended, and could not use a reset link."


class ModeratedAccount(AccountStanding, frozen=True):
    may: Annotated[list[Measure], Meta(description="What the reader may do to it now")]
    barred: Annotated[str | None, Meta(description="The code of the refusal that keeps acts out of `may`")]
    may_mute: Annotated[bool, Meta(description="Whether the reader may mute it, or lift its mute")]


class Moderator(Struct, frozen=True):
    """What, besides the account, decides which acts they may do."""

    id: PlayerId
    opponents: set[PlayerId]  # in the games that they are playing now
    sends_mail: bool  # whether their server does


async def read_moderator(db: Database, moderator: PlayerId, sends_mail: bool) -> Moderator:
    """The lobby must have caught up."""
    tables = [game.players for game in await lobby.unfinished(db, moderator) if game.status == "playing"]
    opponents = {player for players in tables if moderator in players for player in players}
    return Moderator(moderator, opponents, sends_mail)


def require_may(measure: Deed, account: AccountStanding, moderator: Moderator) -> None:
    if bar := _bar_to(measure, account, moderator):
        raise bar


def as_seen_by(moderator: Moderator, account: AccountStanding) -> ModeratedAccount:
    needless = "suspend" if account.suspended else "restore"
    bars = {each: _bar_to(each, account, moderator) for each in get_args(Measure) if each != needless}
    may = [measure for measure, bar in bars.items() if bar is None]
    barred = next((bar.code() for bar in bars.values() if bar), None)
    may_mute = _bar_to("mute", account, moderator) is None
    return ModeratedAccount(**asdict(account), may=may, barred=barred, may_mute=may_mute)


def _bar_to(measure: Deed, account: AccountStanding, moderator: Moderator) -> type[Refusal] | None:
    if account.player.id == moderator.id:
        return OwnAccount
    if account.moderator:
        return FellowModerator
    # A suspended arbiter cannot rule, so a moderator could otherwise choose who hears a dispute.
    if account.arbiter and measure not in ("rename", "mute"):
        return ArbitersAccount
    # A suspended player's clock runs on, and a reset link lets its maker move for them.
    if account.player.id in moderator.opponents and measure in ("suspend", "reset-link"):
        return OwnOpponent
    if measure != "reset-link":
        return None
    if account.has_mail and moderator.sends_mail:
        return HasMail
    return PlayerSuspended if account.suspended else None
