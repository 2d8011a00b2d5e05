"""Keeps each player's mail address and choices, and sends mail if the operator has set that up."""

from collections.abc import Collection
from typing import Annotated

from msgspec import Meta, Struct

from events.event import PlayerId
from events.instant import HOUR
from games.refusals import WrongMoment
from projections.notices import FIRST_KINDS, LATER_KINDS, NoticeKind
from service.feature import Caller, Feature
from service.ids import new_id
from service.jobs import Jobs
from service.limits import Rate
from service.mail import addresses, queue
from service.mail.addresses import LinkOwner, Mailbox
from service.mail.composing import Composer
from service.mail.queue import QueuedMail
from service.mail.relay import read_relay
from service.mail.sender import ROUND_SECONDS, MailSender
from service.site import Site

CONFIRMATIONS = Rate("mails to confirm an address", 5, HOUR)


class NoMail(WrongMoment):
    message = "This server sends no mail. A moderator or the operator can reset a password."


class MailExport(Struct, frozen=True):
    mail: Mailbox
    later_mail_kinds: Annotated[list[NoticeKind], Meta(description="Those that the first release lacked")]


class Mail(Feature):
    export_type = MailExport

    def __init__(self, site: Site) -> None:
        self._pool = site.pool
        self._clock = site.clock
        self._limits = site.limits
        self.sender: MailSender | None = None
        settings = site.settings
        self.public_root = (settings.public_url or "").strip().rstrip("/")
        if relay := read_relay(settings.smtp_url, settings.mail_from, settings.public_url):
            composer = Composer(relay, site.pool, site.directory, site.follower, site.clock)
            self.sender = MailSender(relay, composer, site.pool, site.signer.name, site.clock)

    def start(self, jobs: Jobs) -> None:
        if self.sender:
            jobs.every(ROUND_SECONDS, self.sender.send_due, timeout=queue.LEASE_SECONDS)
            jobs.every(HOUR, self.sender.forget_old)

    def require_sending(self) -> None:
        if self.sender is None:
            raise NoMail

    async def mailbox(self, player: PlayerId) -> Mailbox:
        return await addresses.mailbox_of(self._pool, player, self._clock())

    async def give_address(self, player: PlayerId, address: str) -> Mailbox:
        """`address` is clean. This returns once the link that confirms it is queued."""
        self._limits.spend(CONFIRMATIONS, player)
        self._limits.spend(CONFIRMATIONS, address.lower())
        mail = QueuedMail(player, new_id(), "confirm", None, self._clock())
        async with self._pool.acquire() as connection, connection.transaction():
            await addresses.claim(connection, player, address, mail.id)
            await queue.add(connection, mail)
        return await self.mailbox(player)

    async def withdraw_pending(self, player: PlayerId) -> Mailbox:
        await addresses.withdraw(self._pool, player)
        return await self.mailbox(player)

    async def owner_of_confirmation(self, link_token: str) -> LinkOwner:
        return await addresses.owner_of_confirmation(self._pool, link_token, self._clock())

    async def confirm(self, link_token: str) -> Mailbox:
        return await addresses.confirm(self._pool, link_token, self._clock())

    async def remove_address(self, player: PlayerId) -> None:
        await addresses.remove(self._pool, player)

    async def choose(
        self, player: PlayerId, kinds: Collection[NoticeKind], known: Collection[NoticeKind]
    ) -> Mailbox:
        """Kinds that the caller does not know stay as they are, unless it wants no mail at all."""
        unknown = [kind for kind in (await self.mailbox(player)).kinds if kind not in known]
        await addresses.choose(self._pool, player, [*kinds, *unknown] if kinds else [])
        return await self.mailbox(player)

    async def subscriber(self, link_token: str) -> LinkOwner:
        return await addresses.subscriber(self._pool, link_token)

    async def unsubscribe(self, link_token: str) -> None:
        await addresses.unsubscribe(self._pool, link_token)

    async def send_reset_links(self, name_or_address: str) -> None:
        self.require_sending()
        for player in await addresses.reachable(self._pool, name_or_address):
            await queue.add(self._pool, QueuedMail(player, new_id(), "reset", None, self._clock()))

    async def export(self, caller: Caller) -> MailExport:
        mailbox = await self.mailbox(caller.player.id)
        return MailExport(mailbox.among(FIRST_KINDS), mailbox.among(LATER_KINDS).kinds)
