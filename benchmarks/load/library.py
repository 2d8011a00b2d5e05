"""The baseline library: the package `eventsourcing` on Postgres, with our events and no HTTP or rules."""

import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any
from urllib.parse import parse_qs, urlsplit
from uuid import UUID

import msgspec
from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event

from benchmarks.load.scripts import Script


class Match(Aggregate):
    def __init__(self) -> None:
        self.length = 0

    @event("Happened")
    def record(self, data: dict[str, Any]) -> None:
        self.length += 1


class Library:
    def __init__(self, url: str, scripts: Sequence[Script], *, functions: bool, threads: int) -> None:
        where = urlsplit(url)
        query = {name: values[0] for name, values in parse_qs(where.query).items()}
        self._threads = threads
        self._games = [msgspec.json.decode(msgspec.json.encode(script.appends)) for script in scripts]
        self._application: Application[UUID] = Application(
            {
                "PERSISTENCE_MODULE": "eventsourcing.postgres",
                "POSTGRES_DBNAME": where.path[1:],
                "POSTGRES_HOST": query["host"],
                "POSTGRES_PORT": query.get("port", "5432"),
                "POSTGRES_USER": where.username or query["user"],
                "POSTGRES_PASSWORD": "unused",
                "POSTGRES_POOL_SIZE": str(threads),
                "POSTGRES_ENABLE_DB_FUNCTIONS": "y" if functions else "n",
            }
        )
        self.stored: list[UUID] = []

    def moves_a_second(self, games: int) -> float:
        """Aggregates stay in memory between moves, and each move is one save."""
        started = [self._start(self._games[number % len(self._games)]) for number in range(games)]
        began = time.perf_counter()
        with ThreadPoolExecutor(self._threads) as threads:
            moves = sum(threads.map(self._play, started))
        return moves / (time.perf_counter() - began)

    def events_a_second(self, games: int) -> float:
        """In one thread: loading is nearly all Python, so more would only contend."""
        began = time.perf_counter()
        events = sum(map(self._load, self.stored[-games:]))
        return events / (time.perf_counter() - began)

    def close(self) -> None:
        self._application.close()

    def _start(self, appends: list[Any]) -> tuple[Match, list[Any]]:
        match = Match()
        self._save(match, [data for append in appends[:3] for data in append])
        self.stored.append(match.id)
        return match, appends[3:]

    def _play(self, game: tuple[Match, list[Any]]) -> int:
        match, moves = game
        for append in moves:
            self._save(match, append)
        return len(moves)

    def _save(self, match: Match, append: list[Any]) -> None:
        for data in append:
            match.record(data)
        self._application.save(match)

    def _load(self, game: UUID) -> int:
        match: Match = self._application.repository.get(game)
        return match.version
