"""What a player keeps on disk about one server: their sign-in, and each game's deal, receipts and record."""

import os
import re
from pathlib import Path
from typing import Self, TypeVar
from urllib.parse import quote

import msgspec
from msgspec import Struct

from dictionaries.rows import excerpt
from events.event import PlayerId
from service.errors import Unusable
from service.whole_file import whole_file

Shape = TypeVar("Shape")


class SignIn(Struct, frozen=True):
    name: str
    token: str


class Deal(Struct, frozen=True):
    """The server's commitment, and the entropy that was chosen after it."""

    key: str
    created: str
    entropy: str


class SavedFiles:
    """Each is on disk before the call returns, and only its owner can read it."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    @classmethod
    def of(cls, data: Path, root: str | None) -> Self:
        """For the server at `root`, or the data folder's own."""
        return cls(data / "play" / (quote(root, "") if root else "local"))

    def witnesses(self) -> list[str]:
        """Each as "KEY URL", the longest known first."""
        return _read(self.folder / "witnesses.json", list[str]) or []

    def keep_witnesses(self, witnesses: list[str]) -> None:
        self._replace(self.folder / "witnesses.json", witnesses)

    def sign_ins(self) -> list[SignIn]:
        """The latest first."""
        return _read(self.folder / "sign-ins.json", list[SignIn]) or []

    def keep_sign_in(self, sign_in: SignIn) -> None:
        others = [kept for kept in self.sign_ins() if kept.name != sign_in.name]
        self._replace(self.folder / "sign-ins.json", [sign_in, *others])

    def deal(self, game: str, player: PlayerId) -> Deal | None:
        return self._deals(game).get(player)

    def keep_deal(self, game: str, player: PlayerId, deal: Deal) -> None:
        self._replace(self._file(game, "deal.json"), self._deals(game) | {player: deal})

    def receipts_file(self, game: str) -> Path:
        """Signed notes, one after another, as `vortejo verify --receipt` takes them."""
        return self._file(game, "receipts")

    def keep_receipt(self, game: str, receipt: str) -> None:
        path = self.receipts_file(game)
        path.parent.mkdir(parents=True, exist_ok=True)
        with os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o600), "wb") as file:
            file.write(receipt.encode())
            file.flush()
            os.fsync(file.fileno())

    def keep_record(self, game: str, record: object) -> Path:
        self._replace(path := self._file(game, "json"), record)
        return path

    def _deals(self, game: str) -> dict[PlayerId, Deal]:
        """By player, since two people may play each other from one machine."""
        return _read(self._file(game, "deal.json"), dict[PlayerId, Deal]) or {}

    def _file(self, game: str, ending: str) -> Path:
        """The server chooses a game's id, and must not choose a path with it."""
        if not re.fullmatch(r"[A-Za-z0-9_-]{1,64}", game):
            raise Unusable(f"{excerpt(game)} is not the id of a game.")
        return self.folder / "games" / f"{game}.{ending}"

    def _replace(self, path: Path, content: object) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        with whole_file(path) as file:
            file.write(msgspec.json.encode(content))


def _read(path: Path, shape: type[Shape]) -> Shape | None:
    try:
        return msgspec.json.decode(path.read_bytes(), type=shape)
    except FileNotFoundError:
        return None
    except ValueError as error:
        raise Unusable(f"{path} is damaged ({error}). Mend it or move it away.") from None
