"""Hands queued mail to the SMTP server, apart from every request, and tries again when that fails."""

import asyncio
import logging
from contextlib import suppress
from typing import assert_never

import aiosmtplib

from events.canonical import canonical, digest
from events.instant import Instant, later
from events.store.database import Database
from service.accounts import links
from service.clock import Clock
from service.mail import delivery, queue, reminders
from service.mail.composing import Composer
from service.mail.failures import Failure, failure_of, summary_of
from service.mail.letters import as_bytes
from service.mail.queue import QueuedMail
from service.mail.relay import SMTP_FAILURES, Relay
from service.notices.outgoing import Unsettled

ROUND_SECONDS = 3
MAILS_A_ROUND = 100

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
        self._last_round: Instant | None = None

    async def send_due(self) -> None:
        async with self._turn:
            await self._queue_news(self._clock())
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

    async def _queue_news(self, now: Instant) -> None:
        if self._last_round is None or now < self._last_round:  # It may have stepped back before our start.
            await reminders.plan_again(self._db, now)
        self._last_round = now
        await queue.add_notices(self._db, now)
        await queue.add_direct_notices(self._db, now)
        await reminders.queue_reminders(self._db, now)

    async def _deliver_from(self, first: QueuedMail, smtp: aiosmtplib.SMTP) -> None:
        try:
            await smtp.connect()
        except SMTP_FAILURES as error:
            await self._failed(first, error)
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
        if self._clock() > later(mail.queued, queue.TRYING_SECONDS):
            log.warning("A mail to player %s has waited too long, and is given up", mail.player)
            return await queue.drop(self._db, mail)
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
        except SMTP_FAILURES as error:
            return await self._failed(mail, error)
        self._trouble = None
        return await queue.close(self._db, mail)

    async def _failed(self, mail: QueuedMail, error: Exception) -> None:
        cause = summary_of(error)
        match failure := failure_of(error):
            case Failure.DEAD_MAILBOX:
                log.warning("The mail server refuses player %s's address for good (%s)", mail.player, cause)
                await delivery.note_refusal(self._db, mail)
            case Failure.MESSAGE_REFUSED:
                log.warning("The mail server refuses a mail to player %s for good (%s)", mail.player, cause)
                await delivery.note_refusal(self._db, mail)
            case Failure.RELAY:
                self._tell_once(logging.ERROR, "Mail waits until the relay or its settings are mended", cause)
                await queue.postpone(self._db, mail, self._clock())
            case Failure.PASSING:
                self._tell_once(logging.WARNING, "Mail waits, and will be tried again", cause)
                await queue.postpone(self._db, mail, self._clock())
            case _:
                assert_never(failure)

    def _tell_once(self, level: int, news: str, cause: str) -> None:
        if cause != self._trouble:
            log.log(level, "%s (%s). `vortejo mail test` says more.", news, cause)
        self._trouble = cause
