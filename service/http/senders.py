"""Tells from which address a request came, behind proxies too."""

import logging
import re
from collections.abc import Sequence
from functools import cache
from ipaddress import IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network

from aiohttp import web

_WITH_PORT = re.compile(r"\[(.+)\](?::[0-9]+)?|([^:]+):[0-9]+")  # as some proxies write an address
_LOOPBACK = ("127.0.0.1", "::1")

log = logging.getLogger(__name__)


def client_address(request: web.Request, proxies: Sequence[IPv4Network | IPv6Network]) -> str:
    """Who sent a request. X-Forwarded-For is believed only as far back as named proxies vouch for it."""
    forwarded = ",".join(request.headers.getall("X-Forwarded-For", ())).split(",") if proxies else []
    sender = request.remote or ""
    if not proxies and sender in _LOOPBACK and "X-Forwarded-For" in request.headers:
        _warn_of_proxy(sender)
    if not forwarded and ":" not in sender:
        return sender
    for hop in [sender, *reversed(forwarded)]:
        try:
            address = ip_address(_without_port(hop.strip()))
        except ValueError:
            break
        if isinstance(address, IPv6Address) and address.ipv4_mapped:
            address = address.ipv4_mapped
        # Whoever has one IPv6 address has its whole /64.
        sender = str(ip_network((int(address), 64), strict=False) if int(address) >> 32 else address)
        if not any(address in proxy for proxy in proxies):
            break
    return sender


@cache
def _warn_of_proxy(address: str) -> None:
    log.warning(
        "All who come through your proxy share one address's limits. Give --trusted-proxy %s.", address
    )


def _without_port(hop: str) -> str:
    found = _WITH_PORT.fullmatch(hop)
    return found[1] or found[2] if found else hop
