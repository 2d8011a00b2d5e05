"""Hands queued mail to the SMTP server, apart from every request, and tries again when that fails."""

import asyncio
import logging
from contextlib import suppress

import aiosmtplib

from events.canonical import canonical, digest
from events.event import PlayerId
from events.instant import HOUR
from service.accounts import links
from service.accounts.links import Purpose
from service.ids import new_id
from service.notices import outbox, reminding
from service.notices.drafting import Unsettled, draft
from service.notices.letters import as_bytes
from service.notices.outbox import Mail
from service.notices.relay import SMTP_FAILURES, Relay
from service.site import Site

ROUND_SECONDS = 3
MAILS_A_ROUND = 100
NO_SUCH_MAILBOX = (550, 551, 553)

log = logging.getLogger(__name__)


class Postman:
    def __init__(self, site: Site, relay: Relay) -> None:
        self._site = site
        self._relay = relay
        self._turn = asyncio.Lock()
        self._trouble: str | None = None

    def start(self) -> None:
        self._site.jobs.every(ROUND_SECONDS, self.make_round, timeout=outbox.LEASE_SECONDS)
        self._site.jobs.every(HOUR, self.tidy)

    async def send_link(self, player: PlayerId, purpose: Purpose) -> None:
        """Returns once the mail is queued."""
        await outbox.queue(self._site.pool, Mail(player, new_id(), purpose, None, self._site.clock()))

    async def make_round(self) -> None:
        site = self._site
        async with self._turn:
            await outbox.queue_notices(site.pool, site.clock())
            await reminding.queue_reminders(site.pool, site.clock())
            if first := await outbox.take(site.pool, site.clock()):
                smtp = self._relay.client()
                try:
                    await self._deliver_from(first, smtp)
                finally:
                    smtp.close()

    async def tidy(self) -> None:
        db, now = self._site.pool, self._site.clock()
        await outbox.forget_old(db, now)
        await links.forget_expired(db, now)
        await reminding.forget_finished(db)

    async def _deliver_from(self, first: Mail, smtp: aiosmtplib.SMTP) -> None:
        try:
            await smtp.connect()
        except SMTP_FAILURES as error:
            await self._try_later(first, error)
            return
        await self._deliver(first, smtp)
        for _ in range(MAILS_A_ROUND - 1):
            if not smtp.is_connected or not (mail := await outbox.take(self._site.pool, self._site.clock())):
                break
            await self._deliver(mail, smtp)
        with suppress(*SMTP_FAILURES):
            await smtp.quit()

    async def _deliver(self, mail: Mail, smtp: aiosmtplib.SMTP) -> None:
        site, relay = self._site, self._relay
        try:
            letter = await draft(site, relay, mail)
        except Unsettled:
            return await outbox.postpone(site.pool, mail, site.clock())
        if letter is None:
            return await outbox.drop(site.pool, mail)
        key = digest(canonical([site.signer.name, mail.player, mail.id]))[:32]
        try:
            await smtp.sendmail(
                relay.sender.addr_spec, [letter.to], as_bytes(relay, letter, key, mail.queued)
            )
        except aiosmtplib.SMTPRecipientsRefused as refused:
            if refused.recipients[0].code not in NO_SUCH_MAILBOX:
                return await self._try_later(mail, refused)
            log.warning("The mail server refuses player %s's address for good", mail.player)
        except SMTP_FAILURES as error:
            return await self._try_later(mail, error)
        self._trouble = None
        return await outbox.close(site.pool, mail)

    async def _try_later(self, mail: Mail, error: Exception) -> None:
        """The log gets each trouble once, and never the server's own words, which may quote an address."""
        trouble = f"{type(error).__name__} {getattr(error, 'code', '')}".strip()
        if trouble != self._trouble:
            log.warning("Mail waits, and will be tried again (%s). `vortejo mail test` says more.", trouble)
        self._trouble = trouble
        await outbox.postpone(self._site.pool, mail, self._site.clock())
