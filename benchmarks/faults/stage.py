"""Where a run takes place. Play and the checks know of Postgres only what they find here."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from msgspec import Struct

from benchmarks.faults.disk import Disk
from benchmarks.faults.postgres import Postgres, Store
from benchmarks.faults.proxy import Proxy
from benchmarks.faults.servers import LOOPBACK, Server


class Stage(Struct, frozen=True):
    """Postgres runs, and the servers have yet to start."""

    folder: Path
    disk: Disk
    postgres: Store
    servers: Sequence[Server]
    proxies: Mapping[Server, Proxy] = {}  # for the faults that break a chosen statement
    host: str = LOOPBACK  # the run's own address, at which the servers reach their witnesses

    @property
    def only_postgres(self) -> Postgres:
        """For the faults that cannot strike a cluster."""
        assert isinstance(self.postgres, Postgres)
        return self.postgres
