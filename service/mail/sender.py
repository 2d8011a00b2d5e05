"""Hands queued mail to the SMTP server, apart from every request, and tries again when that fails."""

import asyncio
import logging
from contextlib import suppress

import aiosmtplib

from events.canonical import canonical, digest
from events.store.database import Database
from service.accounts import links
from service.clock import Clock
from service.mail import queue, reminders
from service.mail.composing import Composer, Unsettled
from service.mail.letters import as_bytes
from service.mail.queue import QueuedMail
from service.mail.relay import SMTP_FAILURES, Relay

ROUND_SECONDS = 3
MAILS_A_ROUND = 100
NO_SUCH_MAILBOX = (550, 551, 553)

log = logging.getLogger(__name__)


class MailSender:
    def __init__(self, relay: Relay, composer: Composer, db: Database, origin: str, clock: Clock) -> None:
        self._relay = relay
        self._composer = composer
        self._db = db
        self._origin = origin
        self._clock = clock
        self._turn = asyncio.Lock()
        self._trouble: str | None = None

    async def send_due(self) -> None:
        async with self._turn:
            await queue.add_notices(self._db, self._clock())
            await reminders.queue_reminders(self._db, self._clock())
            if first := await queue.take(self._db, self._clock()):
                smtp = self._relay.client()
                try:
                    await self._deliver_from(first, smtp)
                finally:
                    smtp.close()

    async def forget_old(self) -> None:
        db, now = self._db, self._clock()
        await queue.forget_old(db, now)
        await links.forget_expired(db, now)
        await reminders.forget_finished(db)

    async def _deliver_from(self, first: QueuedMail, smtp: aiosmtplib.SMTP) -> None:
        try:
            await smtp.connect()
        except SMTP_FAILURES as error:
            await self._try_later(first, error)
            return
        await self._deliver(first, smtp)
        for _ in range(MAILS_A_ROUND - 1):
            if not smtp.is_connected or not (mail := await queue.take(self._db, self._clock())):
                break
            await self._deliver(mail, smtp)
        with suppress(*SMTP_FAILURES):
            await smtp.quit()

    async def _deliver(self, mail: QueuedMail, smtp: aiosmtplib.SMTP) -> None:
        relay = self._relay
        try:
            letter = await self._composer.compose(mail)
        except Unsettled:
            return await queue.postpone(self._db, mail, self._clock())
        if letter is None:
            return await queue.drop(self._db, mail)
        key = digest(canonical([self._origin, mail.player, mail.id]))[:32]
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
        return await queue.close(self._db, mail)

    async def _try_later(self, mail: QueuedMail, error: Exception) -> None:
        """The log gets each trouble once, and never the server's own words, which may quote an address."""
        trouble = f"{type(error).__name__} {getattr(error, 'code', '')}".strip()
        if trouble != self._trouble:
            log.warning("Mail waits, and will be tried again (%s). `vortejo mail test` says more.", trouble)
        self._trouble = trouble
        await queue.postpone(self._db, mail, self._clock())
