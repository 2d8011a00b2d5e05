"""Gives each server an origin of its own on this machine, since a browser stores a key for each origin."""

import errno
import socket
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from hashlib import sha256

from yarl import URL

from service.errors import Unusable

PORTS = range(20_000, 32_768)  # below those that systems hand out to outgoing connections
_NO_IPV6 = (errno.EADDRNOTAVAIL, errno.EAFNOSUPPORT)


def own_origin(server: URL, port: int | None = None) -> URL:
    """It follows from the server's address alone. The name keeps servers apart, whatever the port."""
    digest = sha256(str(server).encode()).hexdigest()
    usual = PORTS[int(digest, 16) % len(PORTS)]
    return URL.build(scheme="http", host=f"{digest[:32]}.localhost", port=port or usual)


@contextmanager
def listening(origin: URL) -> Iterator[list[socket.socket]]:
    """On both loopback addresses, or another program could answer for the origin on the one left free."""
    with ExitStack() as held:
        listeners = []
        for host, family in ("127.0.0.1", socket.AF_INET), ("::1", socket.AF_INET6):
            try:
                listeners.append(held.enter_context(socket.create_server((host, origin.port), family=family)))
            except OSError as error:
                if not listeners or error.errno not in _NO_IPV6:
                    raise _cannot_listen(origin, error) from None
        yield listeners


def _cannot_listen(origin: URL, error: OSError) -> Unusable:
    if error.errno != errno.EADDRINUSE:
        return Unusable(f"Cannot listen on port {origin.port}: {error.strerror}. Try another --page-port.")
    return Unusable(
        f"Port {origin.port} is in use. If `vortejo open` is running for this server, go on using that. "
        "Otherwise give another --page-port, where you must sign in again and enter your recovery code."
    )
