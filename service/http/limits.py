"""How often and how much anyone may ask of one server process."""

import math
import time
from collections import OrderedDict
from collections.abc import Sequence
from ipaddress import IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network

from aiohttp import web
from msgspec import Struct

from events.instant import HOUR, MINUTE
from games.refusals import Refusal

LARGEST_BODY = 64 * 1024
MOST_BUCKETS = 100_000


class Rate(Struct, frozen=True):
    """Up to `most` at once, earned back evenly over `seconds`."""

    what: str
    most: int
    seconds: int


class Quota(Struct, frozen=True):
    what: str
    most: int


# A whole club may share one address, so what is counted by address is generous.
SIGN_UPS = Rate("sign-ups", 300, HOUR)
SIGN_INS = Rate("sign-ins", 600, HOUR)
WRONG_PASSWORDS = Rate("wrong passwords", 20, 10 * MINUTE)
REQUESTS = Rate("requests", 12_000, MINUTE)
ACTIONS = Rate("actions", 3000, MINUTE)
PREVIEWS = Rate("previews", 3000, MINUTE)
NEW_GAMES = Rate("new games", 600, HOUR)
DOWNLOADS = Rate("downloads of word lists", 60, 10 * MINUTE)
OPEN_GAMES = Quota("open games", 100)
BOT_GAMES = Quota("unfinished games with bots", 50)
SOCKETS = Quota("sockets on this server", 20_000)
SOCKETS_AN_ADDRESS = Quota("sockets from one address", 2500)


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

    def require_room(self, quota: Quota, held: int) -> None:
        if self.enabled and held >= quota.most:
            raise TooMany(what=quota.what, most=quota.most, seconds=MINUTE)


def client_address(request: web.Request, proxies: Sequence[IPv4Network | IPv6Network]) -> str:
    """Who sent a request. X-Forwarded-For is believed only as far back as named proxies vouch for it."""
    forwarded = ",".join(request.headers.getall("X-Forwarded-For", ())).split(",") if proxies else []
    sender = request.remote or ""
    if not forwarded and ":" not in sender:
        return sender
    for hop in [sender, *reversed(forwarded)]:
        try:
            address = ip_address(hop.strip())
        except ValueError:
            break
        if isinstance(address, IPv6Address) and address.ipv4_mapped:
            address = address.ipv4_mapped
        # Whoever has one IPv6 address has its whole /64.
        sender = str(ip_network((int(address), 64), strict=False) if int(address) >> 32 else address)
        if not any(address in proxy for proxy in proxies):
            break
    return sender
