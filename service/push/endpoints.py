"""Says where a push may go. A subscription's address is a player's input, and could name our own network."""

import re
from collections.abc import Collection
from ipaddress import IPv6Address, ip_address, ip_network

from yarl import URL

from games.refusals import AgainstRules
from service.witness_client.address import origin_of

LONGEST_ENDPOINT = 2048

_URL = re.compile(r"[A-Za-z0-9._~:/?\[\]@!$&'()*+,;=%-]+")  # RFC 3986, with no fragment
# A last label that begins with a letter rules out every way of writing an IP address.
_PUBLIC_ORIGIN = re.compile(r"https://(?:[a-z0-9_-]{1,63}\.)+([a-z][a-z0-9-]{1,62})")
_PRIVATE_ENDINGS = {
    *("alt", "arpa", "corp", "example", "home", "internal", "invalid"),
    *("lan", "local", "localdomain", "localhost", "onion", "test"),
}
_GLOBAL_UNICAST = ip_network("2000::/3")
_NAT64 = ip_network("64:ff9b::/96")
# Not every release of Python 3.11 knows that these are no place for a public host.
_SPECIAL = [*map(ip_network, ("192.0.0.0/24", "192.88.99.0/24", "2001::/23", "2002::/16", "3fff::/20"))]


class BadPushAddress(AgainstRules):
    message = "A push service's address must be https://, with a public host's name and no port, user or #."


def service_of(endpoint: str, trusted: Collection[str]) -> str:
    """The origin of an address that may be sent to. What its name resolves to is checked on connecting."""
    origin = origin_of(endpoint) if _URL.fullmatch(endpoint) else None
    if origin is None or "@" in endpoint.split("/")[2] or not (origin in trusted or public_origin(origin)):
        raise BadPushAddress
    return origin


def public_origin(url: str | None) -> str | None:
    """Its origin, if that is HTTPS on the usual port, at a name of the public Internet."""
    found = _PUBLIC_ORIGIN.fullmatch(origin_of(url or "") or "")
    return found[0] if found and found[1] not in _PRIVATE_ENDINGS else None


def is_public_address(text: str) -> bool:
    address = ip_address(text)
    if address in _NAT64:  # how a machine with only IPv6 reaches IPv4
        address = ip_address(address.packed[-4:])
    if isinstance(address, IPv6Address) and address not in _GLOBAL_UNICAST:
        return False
    return address.is_global and not address.is_multicast and not any(address in net for net in _SPECIAL)


def read_push_service(text: str) -> str:
    """The origin that an operator has typed."""
    origin = origin_of(text.strip())
    if origin is None or URL(text.strip()).raw_path_qs != "/":
        raise ValueError("give only a scheme, a host and a port, as in https://push.lan:8443")
    return origin
