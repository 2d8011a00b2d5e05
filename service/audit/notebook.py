"""The SQLite file in which an auditor keeps what it has checked, so that the next audit can go on from there.

Every commit leaves it true: a stream stops being due only once it was found sound, against all that the
notebook has of the ledger. So an audit can be stopped at any moment, and the next one misses nothing.
"""

import secrets
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Literal, TypeVar

import msgspec
from msgspec import Struct, field

from dictionaries.rows import printable
from events.merkle import Frontier
from service.audit.checksums import Damaged, packed, unpacked
from service.audit.judging import Logged
from service.errors import Unusable

Row = TypeVar("Row")

APPLICATION = int.from_bytes(b"Vort")
VERSION = 1

_TABLES = {
    "bookmark": "(packed BLOB NOT NULL)",
    # `touched` is the newest leaf of the stream or of one that it follows. `judged` is the ledger's size
    # when it was last found sound, or 0.
    "streams": """(number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, kind TEXT, last_index INT NOT NULL,
                   touched INT NOT NULL, judged INT NOT NULL DEFAULT 0)""",
    "leaves": "(stream TEXT NOT NULL, packed BLOB NOT NULL)",
    "follows": "(followed TEXT, stream TEXT, PRIMARY KEY (followed, stream)) WITHOUT ROWID",
    "rated": "(position INTEGER PRIMARY KEY, ruleset TEXT NOT NULL, game BLOB NOT NULL)",
    "rulings": "(position INTEGER PRIMARY KEY, ending INT NOT NULL, ranks BLOB NOT NULL)",
    "steps": """(ruleset TEXT, player TEXT, position INT, skill BLOB NOT NULL, shown BLOB NOT NULL,
                 PRIMARY KEY (ruleset, player, position)) WITHOUT ROWID""",
    "rated_players": "(ruleset TEXT, player TEXT, PRIMARY KEY (ruleset, player)) WITHOUT ROWID",
    # Each rating as it was when its player's profile was last found right.
    "profiled": "(player TEXT, ruleset TEXT, rating BLOB, PRIMARY KEY (player, ruleset)) WITHOUT ROWID",
}
_INDEXES = (
    "due ON streams (last_index) WHERE touched >= judged",
    "leaves_by_stream ON leaves (stream)",
    "follows_by_stream ON follows (stream)",
    "rulings_by_game ON rulings (ending)",
    "steps_in_order ON steps (position)",
)


class Bookmark(Struct):
    tree: Frontier = field(default_factory=Frontier)  # of the leaves that the notebook has
    rated_size: int = 0  # of the ledger that its rating steps follow from
    # Blank until an audit has read the whole ledger. Doubted after a fault that lies in no one stream.
    state: Literal["blank", "amid_full_audit", "settled", "doubted"] = "blank"
    at_fault: set[str] = set()  # streams that were, and have not been found sound since


class Judged(Struct, frozen=True):
    """When a stream was last found sound."""

    size: int  # of the ledger then, or 0 if nothing about the stream may be taken as checked
    unchanged: set[str]  # the streams that it follows, and that nothing has touched since


@contextmanager
def open_notebook(path: Path | None) -> Iterator["Notebook"]:
    """With no path, one that is thrown away. What has not been saved is lost on leaving."""
    try:
        with closing(sqlite3.connect(path or "", timeout=0)) as db:
            yield Notebook(db)
    except (sqlite3.Error, UnicodeDecodeError, MemoryError, Damaged) as error:
        raise Unusable(printable(_trouble(path, error))) from None


def _trouble(path: Path | None, error: Exception) -> str:
    name, code = path or "the notebook", getattr(error, "sqlite_errorcode", 0) & 0xFF
    if isinstance(error, MemoryError):  # SQLite believes the length that a damaged row states.
        return f"Memory ran out. If this machine has enough, {name} is damaged: move it away."
    if code == sqlite3.SQLITE_BUSY:
        return f"Another audit is using {name}. Wait until it has ended."
    if code in (sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY):
        return f"Cannot write {name}: {error}."
    if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
        return f"Cannot write {name}, or a temporary file: {error}."
    return (
        f"{name} is not an audit's notebook, or is damaged: {str(error)[:200]}. "
        "Move it away, and the next audit reads every record."
    )


class Notebook:
    def __init__(self, db: sqlite3.Connection) -> None:
        self.db = db
        db.execute("PRAGMA locking_mode = EXCLUSIVE")
        db.execute("BEGIN EXCLUSIVE")
        if not db.execute("SELECT 1 FROM sqlite_master").fetchone():
            self._create()
        marks = db.execute("SELECT * FROM pragma_application_id, pragma_user_version").fetchone()
        if marks != (APPLICATION, VERSION):
            raise Damaged("another program wrote it, or a later release")
        self.bookmark = self._saved_bookmark()

    def save(self) -> None:
        self.db.execute("DELETE FROM bookmark")
        self.db.execute("INSERT INTO bookmark VALUES (?)", [packed(self.bookmark)])
        self.db.commit()

    def rows(self, shape: type[Row], query: str, *parameters: object) -> list[Row]:
        """SQLite holds no column to its type."""
        try:
            return [msgspec.convert(row, shape) for row in self.db.execute(query, parameters)]
        except msgspec.ValidationError as error:
            raise Damaged(error) from None

    def require_intact(self) -> None:
        """No checksum covers the columns by which rows are found, but an index repeats them. This is slow."""
        if self.db.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
            raise Damaged("its tables and their indexes disagree")

    def start_afresh(self) -> None:
        for table in _TABLES:
            self.db.execute(f"DELETE FROM {table}")
        self.bookmark = Bookmark(state="amid_full_audit", at_fault=self.bookmark.at_fault)

    def close_round(self, *, is_doubted: bool) -> None:
        """After a doubted one, the next audit starts afresh."""
        if is_doubted:
            self.db.rollback()
            self.bookmark = self._saved_bookmark()
        self.bookmark.state = "doubted" if is_doubted else "settled"
        self.save()

    def add_leaves(self, streams: Mapping[str, Logged]) -> None:
        """These streams become due."""
        self.db.executemany(
            """INSERT INTO streams (id, kind, last_index, touched) VALUES (?1, ?2, ?3, ?3)
               ON CONFLICT (id) DO UPDATE SET last_index = ?3, touched = ?3""",
            [(stream, it.kind, it.last_index) for stream, it in streams.items()],
        )
        self.db.executemany(
            "INSERT INTO leaves VALUES (?, ?)",
            [(stream, packed(it.packed)) for stream, it in streams.items()],
        )

    def wake_followers(self, since: int) -> None:
        """Makes each stream due that follows one which has grown since that size, at any remove."""
        self.db.execute(
            """
            WITH RECURSIVE woken (id) AS (
                SELECT stream FROM streams CROSS JOIN follows ON followed = id
                WHERE touched >= judged AND last_index >= ?
                UNION
                SELECT stream FROM woken CROSS JOIN follows ON followed = id
            )
            UPDATE streams SET touched = ? WHERE id IN woken
            """,
            [since, self.bookmark.tree.size - 1],
        )

    def draw_sample(self, size: int) -> int:
        """Makes up to that many more streams due, and says how many. The server cannot foresee which."""
        total, drawn = self.count(), 0
        for number in secrets.SystemRandom().sample(range(1, total + 1), min(total, size + self.count_due())):
            if drawn < size:
                drawn += self.db.execute(
                    "UPDATE streams SET judged = 0 WHERE number = ? AND touched < judged", [number]
                ).rowcount
        return drawn

    def count(self) -> int:
        return int(self.db.execute("SELECT coalesce(max(number), 0) FROM streams").fetchone()[0])

    def count_due(self) -> int:
        return int(self.db.execute("SELECT count(*) FROM streams WHERE touched >= judged").fetchone()[0])

    def due(self) -> list[str]:
        """In the order of their last leaves."""
        rows = self.rows(tuple[str], "SELECT id FROM streams WHERE touched >= judged ORDER BY last_index")
        return [stream for [stream] in rows]

    def logged(self, stream: str) -> Logged | None:
        rows = self.rows(
            tuple[str | None, int, bytes],
            """SELECT kind, last_index, packed FROM streams LEFT JOIN leaves ON stream = id
               WHERE id = ? ORDER BY leaves.rowid""",
            stream,
        )
        if not rows:
            return None
        kind, last_index, _ = rows[0]
        return Logged(kind, last_index, b"".join(unpacked(leaves, bytes) for _, _, leaves in rows))

    def last_judged(self, stream: str) -> Judged:
        sizes = self.rows(tuple[int], "SELECT judged FROM streams WHERE id = ?", stream)
        if not sizes:
            raise Damaged("its list of streams and the index of that list disagree")
        [size] = sizes[0]
        rows = self.db.execute(
            "SELECT followed FROM follows JOIN streams ON id = followed WHERE stream = ? AND touched < ?",
            [stream, size],
        )
        return Judged(size, {followed for [followed] in rows})

    def settle(self, stream: str, follows: Iterable[str]) -> None:
        """It is sound, and is not due until it grows or one of those does."""
        self.db.executemany("INSERT OR IGNORE INTO follows VALUES (?, ?)", [(it, stream) for it in follows])
        self.db.execute("UPDATE streams SET judged = ? WHERE id = ?", [self.bookmark.tree.size, stream])
        self.bookmark.at_fault.discard(stream)

    def note_fault(self, stream: str) -> None:
        """It stays due until it is found sound."""
        self.db.execute("UPDATE streams SET judged = 0 WHERE id = ?", [stream])
        self.bookmark.at_fault.add(stream)

    def _create(self) -> None:
        for table, columns in _TABLES.items():
            self.db.execute(f"CREATE TABLE {table} {columns}")
        for index in _INDEXES:
            self.db.execute(f"CREATE INDEX {index}")
        self.db.execute(f"PRAGMA application_id = {APPLICATION}")
        self.db.execute(f"PRAGMA user_version = {VERSION}")
        self.db.commit()

    def _saved_bookmark(self) -> Bookmark:
        row = self.db.execute("SELECT packed FROM bookmark").fetchone()
        return unpacked(row[0], Bookmark) if row else Bookmark()
