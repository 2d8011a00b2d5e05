"""Turns the keepalive parameters of a database URL into options of a socket."""

import socket
import sys

from msgspec import Struct

from service.database.parameters import refusal, take_number

_IDLE = "TCP_KEEPALIVE" if sys.platform == "darwin" else "TCP_KEEPIDLE"
_KEEPALIVES = {  # each with its option, and the most that Linux takes
    "keepalives_idle": (_IDLE, 32767),
    "keepalives_interval": ("TCP_KEEPINTVL", 32767),
    "keepalives_count": ("TCP_KEEPCNT", 127),
}


class SocketOption(Struct, frozen=True):
    level: int
    name: int
    value: int


def take_socket_options(given: dict[str, str]) -> list[SocketOption]:
    """As in libpq, keepalives are on unless turned off, and 0 leaves a figure to the system."""
    figures = {}
    for parameter, (option, most) in _KEEPALIVES.items():
        figures[option] = take_number(given, parameter)
        if figures[option] > most:
            raise refusal(parameter, f"Write at most {most}.")
    # With a unit, as in `10s`, it is not libpq's parameter but Postgres's setting of the same name.
    if given.get("tcp_user_timeout", "").removeprefix("-").isdecimal():
        figures["TCP_USER_TIMEOUT"] = take_number(given, "tcp_user_timeout")
    alive = take_number(given, "keepalives", 1) != 0
    return [SocketOption(socket.SOL_SOCKET, socket.SO_KEEPALIVE, int(alive))] + [
        SocketOption(socket.IPPROTO_TCP, getattr(socket, option), figure)
        for option, figure in figures.items()
        if figure > 0 and hasattr(socket, option)
    ]
