"""What an attack is, and the ways to make one from requests."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from itertools import cycle, islice
from typing import TypeAlias

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from benchmarks.greedy.flood import Line, Manner
from benchmarks.greedy.scene import PASSWORD, Account, Scene
from service.http.routing import API
from service.limits import SOCKETS_AN_ADDRESS
from service.site import Site

CONNECTIONS = 200
MOST_CONNECTIONS = SOCKETS_AN_ADDRESS.most - CONNECTIONS
LONG = "/games/{0.long_game}"
PAIR = slice(2)  # of the sender's accounts
CONFIRMED = {"password": PASSWORD}
# Its `seen` has the server read the whole stream, and its refusal has it look through that again.
OLD_SIGNATURE = {"signed": {"key": "11" * 32, "seen": 1, "signature": "A" * 86 + "=="}}

Prepare: TypeAlias = Callable[[Site, Scene], Awaitable[list[Line]]]


class Attack(Struct, frozen=True):
    """Unless some answer has the status `aim`, the attack has missed its route, and the run fails."""

    prepare: Prepare
    aim: int = 200
    variant: str = ""
    first: Sequence[bytes] = ()  # sent before anything is timed
    stretch: int = 1  # For requests that take seconds: it goes on this many times as long, to see several.


def longer(attack: Attack, stretch: int = 5) -> Attack:
    return replace(attack, stretch=stretch)


def ask(line: str, who: Account | None = None, body: object = None, headers: str = "") -> bytes:
    """`line` is a method and a path, which is under the API's prefix unless it begins with `//`."""
    method, path = line.split()
    path = path[1:] if path.startswith("//") else API + path
    data = b"" if body is None else body if isinstance(body, bytes) else msgspec.json.encode(body)
    headers += f"Authorization: Bearer {who.token}\r\n" if who else ""
    return (
        f"{method} {path} HTTP/1.1\r\nHost: bench\r\n{headers}Content-Length: {len(data)}\r\n\r\n".encode()
        + data
    )


def spread(requests: Iterable[bytes], connections: int = CONNECTIONS, manner: Manner = "reads") -> list[Line]:
    given = list(requests)
    dealt = list(islice(cycle(given), max(len(given), connections)))
    return [Line(dealt[first::connections], manner) for first in range(connections)]


def sending(
    requests: Callable[[Scene], Iterable[bytes]],
    aim: int = 200,
    variant: str = "",
    connections: int = CONNECTIONS,
    manner: Manner = "reads",
) -> Attack:
    """An attack that needs nothing but the scene."""

    async def prepare(site: Site, scene: Scene) -> list[Line]:
        return spread(requests(scene), connections, manner)

    # Opening thousands of connections takes seconds too.
    return Attack(prepare, aim, variant, stretch=3 if connections == MOST_CONNECTIONS else 1)


def repeating(
    line: str,
    body: object = None,
    *,
    by: slice = slice(None),
    headers: str = "",
    aim: int = 200,
    variant: str = "",
    connections: int = CONNECTIONS,
    manner: Manner = "reads",
) -> Attack:
    """One request, from each of the sender's accounts. In `line`, `{0}` is the scene."""
    return sending(
        lambda scene: [ask(line.format(scene), who, body, headers) for who in scene.own[by]],
        aim,
        variant,
        connections,
        manner,
    )
