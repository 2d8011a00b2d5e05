"""Sends queued pushes apart from every request. Each subscription has a task, so none waits for another."""

import asyncio
import hmac
import logging
import secrets

import msgspec
from cryptography.hazmat.primitives.asymmetric import ec

from service.keys.push_key import load_push_key
from service.notices.outgoing import Unsettled
from service.push import leases, queue, reminders
from service.push.composing import Composer, Message
from service.push.courier import AT_ONCE, Answer, Courier, Outcome
from service.push.encryption import SALT_BYTES, encrypt
from service.push.endpoints import BadPushAddress, public_origin, service_of
from service.push.leases import Lease
from service.push.subscriptions import FAILING_AFTER, Device
from service.push.vapid import authorization
from service.site import Site

ROUND_SECONDS = 2
PUSHES_A_LEASE = 5
COMPOSING_AT_ONCE = 2  # so that a burst of pushes leaves the database's connections to requests

log = logging.getLogger(__name__)


class PushSender:
    def __init__(self, site: Site) -> None:
        self._db = site.pool
        self._clock = site.clock
        self._signer = site.signer
        self._jobs = site.jobs
        self._trusted = site.settings.trusted_push_services
        self._contact = public_origin((site.settings.public_url or "").strip())
        self._composer = Composer(site.pool, site.directory, site.follower, site.clock)
        self._composing = asyncio.Semaphore(COMPOSING_AT_ONCE)
        self._courier: Courier | None = None
        self._round = asyncio.Lock()
        self.under_way: dict[asyncio.Task[None], Lease] = {}

    async def send_due(self) -> None:
        """Queue what is new and begin to send it. It waits for no push service."""
        async with self._round:
            if not await self._db.fetchval("SELECT EXISTS (SELECT FROM push_subscriptions)"):
                return
            await queue.add_notices(self._db, self._clock())
            await reminders.queue_reminders(self._db, self._clock())
            await self._begin(failing=False)
            await self._begin(failing=True)

    async def forget_old(self) -> None:
        await queue.forget_old(self._db, self._clock())
        await reminders.forget_finished(self._db)

    async def close(self) -> None:
        if self._courier:
            await self._courier.close()

    async def _begin(self, *, failing: bool) -> None:
        """Subscriptions that have failed get half the places, so that they cannot crowd out the rest."""
        room = AT_ONCE // 2 - sum(bool(lease.failures) == failing for lease in self.under_way.values())
        if taken := await leases.take(self._db, self._clock(), room, failing=failing):
            key = await load_push_key(self._db, self._signer)
            for lease in taken:
                task = self._jobs.spawn(self._send_all(lease, key))
                self.under_way[task] = lease
                task.add_done_callback(self.under_way.pop)

    async def _send_all(self, lease: Lease, key: ec.EllipticCurvePrivateKey) -> None:
        db, failures = self._db, lease.failures
        for push in await queue.waiting_for(db, lease.subscription, PUSHES_A_LEASE):
            try:
                async with self._composing:
                    message = await self._composer.compose(push, lease)
            except Unsettled:
                continue
            if message is None:
                await queue.drop(db, push)
                continue
            answer = await self._send(message, lease.device, key)
            if answer.outcome is Outcome.GONE:
                return await leases.drop_subscription(db, lease)
            failures = 0 if answer.outcome is Outcome.ACCEPTED else failures + 1
            if failures == FAILING_AFTER:
                log.warning("Pushes to a device of player %s keep failing (%s)", lease.player, answer.cause)
            if answer.outcome is not Outcome.PASSING:
                await queue.close(db, push)
            if failures:
                return await leases.release(
                    db, lease, failures, leases.next_try(self._clock(), failures, answer.wait)
                )
        return await leases.release(db, lease, failures, None)

    async def _send(self, message: Message, device: Device, key: ec.EllipticCurvePrivateKey) -> Answer:
        try:
            service = service_of(device.endpoint, self._trusted)
        except BadPushAddress:
            return Answer(Outcome.GONE, "its service is no longer trusted")
        to, now = device.recipient, self._clock()
        headers = {
            "Authorization": authorization(key, service, self._contact or device.site, now),
            "Content-Encoding": "aes128gcm",
            "Content-Type": "application/octet-stream",
            "TTL": str(message.seconds),
            "Urgency": message.urgency,
            # The service can read this, so it must not show which game is meant, or who shares it.
            "Topic": hmac.digest(to.secret, message.payload.tag.encode(), "sha256")[:16].hex(),
        }
        once = ec.generate_private_key(ec.SECP256R1()), secrets.token_bytes(SALT_BYTES)
        body = encrypt(msgspec.json.encode(message.payload), to, *once)
        self._courier = self._courier or Courier(self._trusted)
        return await self._courier.post(device.endpoint, headers, body, now)
