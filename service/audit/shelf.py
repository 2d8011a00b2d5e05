"""Keeps on disk, for one audit, the findings that other streams' checks may ask for again."""

import pickle
import sqlite3
from functools import lru_cache

from service.audit.judging import Finding

IN_MEMORY = 64


class Shelf:
    """Its file has no name, so only this process can have written what it unpickles."""

    def __init__(self) -> None:
        self._db = sqlite3.connect("")
        self._db.execute("CREATE TABLE findings (stream TEXT PRIMARY KEY, pickled BLOB)")
        self.take = lru_cache(maxsize=IN_MEMORY)(self._read)

    def __contains__(self, stream: str) -> bool:
        return self._db.execute("SELECT 1 FROM findings WHERE stream = ?", [stream]).fetchone() is not None

    def put(self, stream: str, finding: Finding) -> None:
        self._db.execute("INSERT OR IGNORE INTO findings VALUES (?, ?)", [stream, pickle.dumps(finding)])

    def close(self) -> None:
        self._db.close()

    def _read(self, stream: str) -> Finding:
        [pickled] = self._db.execute("SELECT pickled FROM findings WHERE stream = ?", [stream]).fetchone()
        finding: Finding = pickle.loads(pickled)
        return finding
