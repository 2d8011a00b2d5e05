"""Counts in memory that all of a server's workers share, each writing only its own row."""

import mmap
import struct
from enum import IntEnum

BOUNDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 5.0, 10.0)  # seconds
BUCKETS = len(BOUNDS) + 1


class Cell(IntEnum):
    """What follows the buckets of move latency in a row."""

    MOVE_SECONDS = BUCKETS
    MOVES_REFUSED = BUCKETS + 1
    MOVES_FAILED = BUCKETS + 2
    WATCHERS = BUCKETS + 3
    STARTS = BUCKETS + 4
    FIRST_START_TIME = BUCKETS + 5


ROW = BUCKETS + len(Cell)
ROW_BYTES = ROW * struct.calcsize("d")


class Counters:
    """A worker's replacement takes over its row, so no count ever falls."""

    def __init__(self, descriptor: int = -1, workers: int = 1, worker: int = 0) -> None:
        """`descriptor` is that of a file of `ROW_BYTES` for each worker. One process alone needs none."""
        self.workers = workers
        self._cells = memoryview(mmap.mmap(descriptor, workers * ROW_BYTES)).cast("d")
        self.own = self._cells[worker * ROW : (worker + 1) * ROW]

    def total(self, cell: int) -> float:
        return sum(self._cells[cell::ROW])

    def earliest(self, cell: int) -> float:
        """Among the workers that have written a time there."""
        return min(filter(None, self._cells[cell::ROW]), default=0)
