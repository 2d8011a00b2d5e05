"""Says which acts a moderator may do to an account, for the page that offers them and for the act itself."""

from typing import Annotated, Literal, TypeAlias, get_args

from msgspec import Meta
from msgspec.structs import asdict

from events.event import PlayerId
from games.refusals import NotAllowed, Refusal, WrongMoment
from service.accounts.standing import AccountStanding
from service.moderation.role import FellowModerator, OwnAccount

Measure: TypeAlias = Literal["rename", "suspend", "restore", "reset-link"]


class ArbitersAccount(NotAllowed):
    message = (
        "That player is an arbiter. Only the operator can suspend or restore them, or reset their password."
    )


class HasMail(NotAllowed):
    message = "That player has a confirmed mail address, and can ask for a link there."


class PlayerSuspended(WrongMoment):
    message = "That player is suspended, and could not use a reset link."


class ModeratedAccount(AccountStanding, frozen=True):
    may: Annotated[list[Measure], Meta(description="What the reader may do to it now")]
    barred: Annotated[str | None, Meta(description="The code of the refusal that keeps acts out of `may`")]


def require_may(measure: Measure, account: AccountStanding, moderator: PlayerId) -> None:
    if bar := _bar_to(measure, account, moderator):
        raise bar


def as_seen_by(moderator: PlayerId, account: AccountStanding) -> ModeratedAccount:
    needless = "suspend" if account.suspended else "restore"
    bars = {each: _bar_to(each, account, moderator) for each in get_args(Measure) if each != needless}
    may = [measure for measure, bar in bars.items() if bar is None]
    barred = next((bar.code() for bar in bars.values() if bar), None)
    return ModeratedAccount(**asdict(account), may=may, barred=barred)


def _bar_to(measure: Measure, account: AccountStanding, moderator: PlayerId) -> type[Refusal] | None:
    if account.player.id == moderator:
        return OwnAccount
    if account.moderator:
        return FellowModerator
    # A suspended arbiter cannot rule, so a moderator could otherwise choose who hears a dispute.
    if account.arbiter and measure != "rename":
        return ArbitersAccount
    if measure != "reset-link":
        return None
    if account.has_mail:
        return HasMail
    return PlayerSuspended if account.suspended else None
