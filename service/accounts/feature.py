"""Signs people up, in and out, and changes their passwords."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from events.event import PlayerId
from events.instant import Instant, instant
from events.store.texts import FreeText
from projections.view import ALTERED, Person
from service.accounts import invitations, name_register, players, recovery, tokens
from service.accounts.tokens import Token
from service.feature import Caller, Feature
from service.jobs import Jobs
from service.limits import WRONG_PASSWORDS
from service.people.names import folded
from service.refusals import NotFound
from service.site import Site

TIDY_SECONDS = 600


class SignedIn(Struct, frozen=True):
    player: Person
    token: str


class OwnText(Struct, frozen=True):
    hash: Annotated[str, Meta(description="As an event holds it")]
    text: str
    salt: str
    altered: Annotated[bool, Meta(description="What is stored does not have the hash, so is not shown")]


class AccountExport(Struct, frozen=True):
    player: Person
    joined: Instant
    exported: Instant
    tokens: list[Token]
    texts: Annotated[list[OwnText], Meta(description="Statements, reasons and names of tournaments")]
    former_names_held_until: Annotated[list[Instant], Meta(description="Of each, only hashes are kept")]


class Accounts(Feature):
    """Wherever a method takes `client`, that is the User-Agent to note beside the new token."""

    export_type = AccountExport

    def __init__(self, site: Site) -> None:
        self.admission = site.settings.sign_up
        self._sends_mail = site.settings.sends_mail
        self._pool = site.pool
        self._clock = site.clock
        self._limits = site.limits
        self._directory = site.directory

    def start(self, jobs: Jobs) -> None:
        jobs.every(TIDY_SECONDS, self._tidy_names, timeout=TIDY_SECONDS)

    async def sign_up(
        self, name: str, password: str, invitation: str | None, client: str, *, automated: bool = False
    ) -> SignedIn:
        await name_register.end_expired_holds(self._pool, self._clock())
        if self.admission == "invited":
            player = await invitations.sign_up_invited(self._pool, name, password, invitation)
        else:
            player = await players.sign_up(self._pool, name, password)
        if automated:
            player = await self.declare_bot(player)
        return SignedIn(player, await players.issue_token(self._pool, player.id, client))

    async def check_invitation(self, invitation: str) -> None:
        if self.admission == "invited":
            await invitations.require_usable(self._pool, invitation)

    async def declare_bot(self, player: Person) -> Person:
        await players.declare_bot(self._pool, player.id)
        self._directory.forget([player.id])
        return replace(player, automated=True)

    async def sign_in(self, name: str, password: str, client: str, address: str) -> SignedIn:
        # By name and address together, so that nobody can lock another player out.
        guesser = f"{address} {folded(name)}"
        self._limits.spend(WRONG_PASSWORDS, guesser)
        player, token = await players.sign_in(self._pool, name, password, client)
        self._limits.refund(WRONG_PASSWORDS, guesser)
        return SignedIn(player, token)

    async def tokens_of(self, caller: Caller) -> list[Token]:
        return await tokens.tokens_of(self._pool, caller.player.id, caller.token)

    async def revoke(self, caller: Caller, which: str) -> None:
        """`which` is a token's id, `current` or `others`. A suspended player can only sign out."""
        if which != "current":
            await self._directory.bearer(caller.token)
        if which == "current":
            await tokens.sign_out(self._pool, caller.token)
        elif which == "others":
            await tokens.revoke_all(self._pool, caller.player.id, but=caller.token)
        elif not await tokens.revoke(self._pool, caller.player.id, which):
            raise NotFound(what="token")
        self._directory.forget([caller.player.id])

    async def require_password(self, player: PlayerId, password: str) -> None:
        self._limits.spend(WRONG_PASSWORDS, player)
        await recovery.require_password(self._pool, player, password)
        self._limits.refund(WRONG_PASSWORDS, player)

    async def change_password(self, caller: Caller, password: str) -> None:
        await recovery.change_password(self._pool, caller.player.id, password, caller.token)
        self._directory.forget([caller.player.id])

    async def owner_of_reset_link(self, link_token: str) -> Person:
        return await recovery.owner_of_reset_link(
            self._pool, link_token, self._clock(), sends_mail=self._sends_mail
        )

    async def reset_password(self, link_token: str, password: str, client: str) -> SignedIn:
        player = await recovery.reset_by_link(
            self._pool, link_token, password, self._clock(), sends_mail=self._sends_mail
        )
        self._directory.forget([player.id])
        return SignedIn(player, await players.issue_token(self._pool, player.id, client))

    async def export(self, caller: Caller) -> AccountExport:
        db, player, now = self._pool, caller.player.id, self._clock()
        joined = await db.fetchval("SELECT joined FROM players WHERE id = $1", player)
        texts = await db.fetch(
            "SELECT hash, text, salt FROM texts WHERE author = $1 AND NOT removed ORDER BY hash", player
        )
        return AccountExport(
            player=caller.player,
            joined=instant(joined) if joined else now,
            exported=now,
            tokens=await self.tokens_of(caller),
            texts=[_own_text(*row) for row in texts],
            former_names_held_until=await name_register.holds_of(db, player),
        )

    async def _tidy_names(self) -> None:
        await name_register.end_expired_holds(self._pool, self._clock())
        await name_register.update_looks(self._pool)  # so that no sign-up has to wait for it


def _own_text(text_hash: str, text: str, salt: str) -> OwnText:
    altered = FreeText(text, salt).hash != text_hash
    return OwnText(text_hash, ALTERED if altered else text, salt, altered)
