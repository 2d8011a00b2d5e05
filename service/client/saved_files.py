"""What a player keeps on disk about one server: sign-ins, keys, witnesses, and the proof of each game."""

import fcntl
import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Generic, Self, TypeVar
from urllib.parse import quote

import msgspec
from msgspec import Struct

from dictionaries.rows import excerpt, printable
from events.canonical import canonical, digest
from events.event import PlayerId
from events.notes import Verifier
from projections.record import Record, Stamp
from projections.view import Person
from service.client.receipts import read_receipts, whole_length
from service.errors import Unusable
from service.whole_file import whole_file

Shape = TypeVar("Shape")

MEND = "Mend it or move it away."


class SignIn(Struct, frozen=True):
    name: str
    token: str
    player: Person | None = None  # for when the server is away


class Deal(Struct, frozen=True):
    """The server's commitment, and the entropy that was chosen after it."""

    key: str
    created: str
    entropy: str

    def __post_init__(self) -> None:
        Verifier.parse(self.key)


class SavedFile(Generic[Shape]):
    """A value as JSON. While there is no file, it is the empty value of its shape."""

    advice = MEND

    def __init__(self, path: Path, shape: type[Shape]) -> None:
        self.path = path
        self._shape = shape

    def read(self) -> Shape:
        try:
            return msgspec.json.decode(self.path.read_bytes(), type=self._shape)
        except FileNotFoundError:
            return self._shape()
        except OSError as error:
            raise Unusable(f"Cannot read {self.path}: {error.strerror}.") from None
        except (ValueError, RecursionError) as error:
            raise self.damaged(error) from None

    def damaged(self, why: object) -> Unusable:
        return Unusable(f"{self.path} is damaged ({printable(str(why))}). {self.advice}")

    def change(self, changed: Callable[[Shape], Shape]) -> Shape:
        """Under a lock, since a player may have several games open, and a lost write could be a key."""
        with _locked(self.path.parent):
            if (after := changed(before := self.read())) != before:
                _write(self.path, after)
            return after


class SavedFiles:
    """Each is on disk before the call returns, and only its owner can read it."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.witnesses = SavedFile(folder / "witnesses.json", list[str])  # "KEY URL", the oldest first
        self._sign_ins = SavedFile(folder / "sign-ins.json", list[SignIn])

    @classmethod
    def of(cls, data: Path, root: str | None) -> Self:
        """For the server at `root`, or the data folder's own."""
        return cls(data / "play" / (quote(root, "") if root else "local"))

    def of_player(self, player: PlayerId, what: str, shape: type[Shape]) -> SavedFile[Shape]:
        return SavedFile(self._file("player", player, f"{what}.json"), shape)

    def of_game(self, game: str, what: str, shape: type[Shape]) -> SavedFile[Shape]:
        return SavedFile(self._file("game", game, f"{what}.json"), shape)

    def sign_ins(self) -> list[SignIn]:
        """The latest first."""
        return self._sign_ins.read()

    def keep_sign_in(self, sign_in: SignIn) -> None:
        self._sign_ins.change(lambda kept: [sign_in, *(each for each in kept if each.name != sign_in.name)])

    def deal(self, game: str, player: PlayerId) -> Deal | None:
        return self._deals(game).read().get(player)

    def keep_deal(self, game: str, player: PlayerId, deal: Deal) -> None:
        self._deals(game).change(lambda deals: deals | {player: deal})

    def stamps(self, game: str, player: PlayerId) -> list[Stamp]:
        return self._stamps(game).read().get(player, [])

    def keep_stamps(self, game: str, player: PlayerId, stamps: list[Stamp]) -> None:
        self._stamps(game).change(lambda kept: kept | {player: [*kept.get(player, []), *stamps]})

    def receipts_file(self, game: str) -> Path:
        """Signed notes, one after another, as `vortejo verify --receipt` takes them."""
        return self._file("game", game, "receipts")

    def receipts(self, game: str) -> tuple[str, ...]:
        path = self.receipts_file(game)
        try:
            return tuple(dict.fromkeys(read_receipts(str(path)))) if path.exists() else ()
        except Unusable as error:
            raise Unusable(f"{error} {MEND}") from None

    def drop_torn_receipt(self, game: str) -> bool:
        """Whether the file ended in part of a receipt or was empty, as a crash or a full disk leaves it."""
        path = self.receipts_file(game)
        if not path.is_file():
            return False
        with _locked(path.parent), suppress(OSError):
            data = path.read_bytes()
            if not (length := whole_length(data)):
                path.unlink()
            elif length < len(data):
                os.truncate(path, length)
            return not data or length < len(data)
        return False

    def keep_receipt(self, game: str, receipt: str) -> None:
        path, flags = self.receipts_file(game), os.O_WRONLY | os.O_CREAT | os.O_APPEND
        with _locked(path.parent), os.fdopen(os.open(path, flags, 0o600), "wb") as file:
            file.write(receipt.encode())
            file.flush()
            os.fsync(file.fileno())

    def record(self, game: str) -> Record | None:
        with suppress(FileNotFoundError, ValueError, RecursionError):
            return msgspec.json.decode(self._file("game", game, "json").read_bytes(), type=Record)
        return None

    def keep_record(self, game: str, record: Record, *, is_sound: bool = True) -> Path:
        """One with a fault has a name of its own, so that no later record replaces the proof."""
        ending = "json" if is_sound else f"fault-{digest(canonical(record.events))[:8]}.json"
        _write(path := self._file("game", game, ending), record)
        return path

    def _deals(self, game: str) -> SavedFile[dict[PlayerId, Deal]]:
        """By player, since two people may play each other from one machine."""
        return self.of_game(game, "deal", dict[PlayerId, Deal])

    def _stamps(self, game: str) -> SavedFile[dict[PlayerId, list[Stamp]]]:
        return self.of_game(game, "stamps", dict[PlayerId, list[Stamp]])

    def _file(self, kind: str, name: str, ending: str) -> Path:
        """The server chooses an id, and must not choose a path with it."""
        if not re.fullmatch(r"[A-Za-z0-9_-]{1,64}", name):
            raise Unusable(f"{excerpt(name)} is not the id of a {kind}.")
        return self.folder / f"{kind}s" / f"{name}.{ending}"


def _write(path: Path, content: object) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with whole_file(path) as file:
        file.write(msgspec.json.encode(content))


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    folder.mkdir(parents=True, exist_ok=True)
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)
