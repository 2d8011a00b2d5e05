"""Lets one server at a time send to a subscription, and rests one whose push service has failed."""

from msgspec import Struct

from events.event import PlayerId
from events.instant import HOUR, MINUTE, Instant, later
from events.store.database import Database
from projections.notices import NoticeKind
from service.notices.pacing import SKEW_SECONDS, retry_seconds
from service.push.encryption import Recipient
from service.push.subscriptions import Device

LEASE_SECONDS = 2 * MINUTE  # After this, a server that took a subscription is presumed dead.
LONGEST_REST_SECONDS = HOUR  # whatever a service asks for


class Lease(Struct, frozen=True):
    subscription: str
    player: PlayerId
    device: Device
    wanted: list[NoticeKind]
    failures: int
    suspended: bool


async def take(db: Database, now: Instant, most: int, *, failing: bool) -> list[Lease]:
    """Subscriptions for which pushes wait: those whose last try failed, or the others."""
    rows = await db.fetch(
        """WITH free AS (
               SELECT id FROM push_subscriptions
               WHERE id IN (SELECT subscription FROM pushes WHERE waiting) AND (failures > 0) = $5
                 AND (held_until IS NULL OR held_until <= $1 OR held_until > $3)
               ORDER BY held_until NULLS FIRST LIMIT $4 FOR NO KEY UPDATE SKIP LOCKED)
           UPDATE push_subscriptions AS device SET held_until = $2 FROM free, players
           WHERE device.id = free.id AND players.id = player
           RETURNING device.id, player, endpoint, public_key, secret, site, wanted, failures, suspended""",
        now,
        later(now, LEASE_SECONDS),
        later(now, LONGEST_REST_SECONDS + SKEW_SECONDS),
        most,
        failing,
    )
    return [
        Lease(subscription, player, Device(endpoint, Recipient(key, secret), site), *rest)
        for subscription, player, endpoint, key, secret, site, *rest in rows
    ]


async def release(db: Database, lease: Lease, failures: int, rest_until: Instant | None) -> None:
    await db.execute(
        "UPDATE push_subscriptions SET failures = $2, held_until = $3 WHERE id = $1",
        lease.subscription,
        failures,
        rest_until,
    )


async def drop_subscription(db: Database, lease: Lease) -> None:
    await db.execute("DELETE FROM push_subscriptions WHERE id = $1", lease.subscription)


def next_try(now: Instant, failures: int, asked: float) -> Instant:
    return later(now, min(max(retry_seconds(failures), asked), LONGEST_REST_SECONDS))
