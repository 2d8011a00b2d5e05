"""Reads a database URL as `psql` would, and makes connections as it asks."""

import logging
import random
import socket
from urllib.parse import urlencode, urlsplit

import asyncpg

from service.database.hosts import take_hosts, without_brackets
from service.database.parameters import read_parameters, refusal, take_number
from service.database.presence import APPLICATION
from service.database.standby import NeverCancelling
from service.database.tcp import take_socket_options
from service.database.tls import naming_bad_files, system_trust

CONNECT_SECONDS = 5

log = logging.getLogger(__name__)


class DatabaseUrl:
    """Takes out what asyncpg does not understand, and leaves the rest to it."""

    def __init__(self, text: str) -> None:
        # `urlsplit` refuses a list of hosts in which one has brackets.
        parts = urlsplit(text.replace("[", "%5B").replace("]", "%5D"))
        account, at, before_path = parts.netloc.rpartition("@")
        if parts.scheme not in ("postgresql", "postgres") or "@" in account:
            raise ValueError("not a database URL")
        given = read_parameters(parts.query)
        in_front = {"host": parts.hostname, "user": parts.username, "password": parts.password}
        for name, value in {**in_front, "dbname": parts.path[1:]}.items():
            if value and name in given:
                log.warning("The database URL has its %s twice. The one before the ? counts.", name)
        self.hosts = take_hosts(before_path.replace("%5B", "[").replace("%5D", "]"), given)
        self.must_write = given.get("target_session_attrs") == "read-write"
        self._timeout = take_number(given, "connect_timeout")
        self._balance = given.pop("load_balance_hosts", "disable")
        if self._balance not in ("disable", "random"):
            raise refusal("load_balance_hosts", "Write disable or random.")
        self._socket_options = take_socket_options(given)
        with naming_bad_files(given):
            self._tls = system_trust(given)
        self._account = account + at
        self._path = "" if parts.path == "/" and "dbname" in given else parts.path
        self._rest = {"application_name": APPLICATION, **given}

    @property
    def connect_seconds(self) -> float:
        """As in libpq, 0 is the same as saying nothing."""
        return self._timeout if self._timeout > 0 else CONNECT_SECONDS

    def hosts_in_turn(self) -> list[str]:
        return random.sample(self.hosts, len(self.hosts)) if self._balance == "random" else self.hosts

    async def connect(self, hosts: list[str], role: str | None = None) -> NeverCancelling:
        """To the first of these hosts that will do. A role replaces the URL's `target_session_attrs`."""
        listed = ",".join(map(without_brackets, hosts))
        with naming_bad_files(self._rest):
            connection: NeverCancelling = await asyncpg.connect(
                f"postgresql://{self._account}{listed}{self._path}?{urlencode(self._rest)}",
                ssl=self._tls,
                timeout=self.connect_seconds,
                target_session_attrs=role,  # type: ignore[arg-type]
                connection_class=NeverCancelling,
            )
        if connection.raw_socket.family != socket.AF_UNIX:
            for option in self._socket_options:
                connection.raw_socket.setsockopt(option.level, option.name, option.value)
        return connection
