"""How often and how much anyone may ask of one server process."""

import math
import time
from collections import Counter, OrderedDict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from msgspec import Struct

from events.instant import HOUR, MINUTE
from games.refusals import Refusal
from service.fair_queues import FairQueues

LARGEST_BODY = 64 * 1024
MOST_BUCKETS = 100_000
QUEUE_SECONDS = 5  # after which a full queue is worth trying again


class Rate(Struct, frozen=True):
    """Up to `most` in a burst, earned back evenly over `seconds`.

    With `abreast`, only that many of one sender's requests are worked on together, and the rest wait.
    """

    what: str
    most: int
    seconds: int
    abreast: int | None = None


class Quota(Struct, frozen=True):
    what: str
    most: int


# A whole club may share one address, so what is counted by address is generous.
SIGN_UPS = Rate("sign-ups", 300, HOUR, abreast=2)
SIGN_INS = Rate("sign-ins", 600, HOUR, abreast=2)
WRONG_PASSWORDS = Rate("wrong passwords", 20, 10 * MINUTE)
REQUESTS = Rate("requests", 12_000, MINUTE)
ACTIONS = Rate("actions", 3000, MINUTE)
PREVIEWS = Rate("previews", 3000, MINUTE)
NEW_GAMES = Rate("new games", 600, HOUR, abreast=1)  # Each must count the one before against the quotas.
DOWNLOADS = Rate("downloads of word lists", 60, 10 * MINUTE)
OPEN_GAMES = Quota("open games", 100)
BOT_GAMES = Quota("unfinished games with bots", 50)
# Whoever joins and leaves, or extends a deadline, again and again must not make a record too long to verify.
EVENTS = Quota("events in one tournament or game", 5000)
SOCKETS = Quota("sockets on this server", 20_000)
SOCKETS_AN_ADDRESS = Quota("sockets from one address", 2500)
UNDER_WAY = Quota("sign-ups, sign-ins or new games under way on this server", 250)


class OverLimit(Refusal):
    """`facts["seconds"]` says when to try again."""


class TooFast(OverLimit):
    message = "Too many {what}. Try again in {seconds} s."


class TooMany(OverLimit):
    message = "The limit of {most} {what} has been reached."


class Limits:
    def __init__(self, *, enabled: bool) -> None:
        self.enabled = enabled
        self._full_again: OrderedDict[tuple[str, str], float] = OrderedDict()
        self._queues: dict[Rate, FairQueues] = {}
        self._under_way: Counter[str] = Counter()

    def spend(self, rate: Rate, who: str) -> None:
        """Each use pushes back the moment at which the allowance is full again."""
        if not self.enabled:
            return
        key, now = (rate.what, who), time.monotonic()
        full_again = max(self._full_again.get(key, now), now) + rate.seconds / rate.most
        if (wait := full_again - now - rate.seconds) > 1e-6:
            raise TooFast(what=rate.what, seconds=math.ceil(wait))
        self._full_again[key] = full_again
        self._full_again.move_to_end(key)
        if len(self._full_again) > MOST_BUCKETS:
            self._full_again.popitem(last=False)

    def refund(self, rate: Rate, who: str) -> None:
        if (rate.what, who) in self._full_again:
            self._full_again[rate.what, who] -= rate.seconds / rate.most

    def require_room(self, quota: Quota, held: int, seconds: int = MINUTE) -> None:
        if self.enabled and held >= quota.most:
            raise TooMany(what=quota.what, most=quota.most, seconds=seconds)

    @asynccontextmanager
    async def turn(self, rate: Rate, who: str) -> AsyncIterator[None]:
        """A flood waits behind itself, so that it delays nobody else by more than `abreast` requests."""
        queues = self._queues.setdefault(rate, FairQueues(rate.abreast or rate.most))
        async with queues.turn_of(who):
            self.require_room(UNDER_WAY, self._under_way[rate.what], QUEUE_SECONDS)
            self._under_way[rate.what] += 1
            try:
                yield
            finally:
                self._under_way[rate.what] -= 1
