"""One player's keys for one server. The first is made without being asked for, and none is ever dropped."""

import os
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from events.event import PlayerId
from events.signed import PlayerKey
from service.client.saved_files import SavedFile, SavedFiles
from service.errors import Unusable


class _Keys(Struct, frozen=True, forbid_unknown_fields=True):
    seeds: tuple[Annotated[bytes, Meta(min_length=32, max_length=32)], ...] = ()  # the one in use first
    has_code: bool = False  # whether the player has seen the recovery code of that one
    locks: bool = False


class _KeyFile(SavedFile[_Keys]):
    """One that is there is never taken for empty, since a new key would then be written over it."""

    advice = (
        "Mend it, and do not delete it: your locked seats can be played only with the keys in it. "
        "If you have the recovery code, you can move the file away and use `--my-key take`."
    )

    def read(self) -> _Keys:
        is_there, keys = os.path.lexists(self.path), super().read()
        if is_there and not keys.seeds:
            raise self.damaged("it holds no seeds")
        return keys


class Keyring:
    def __init__(self, saved: SavedFiles, player: PlayerId) -> None:
        self._file = _KeyFile(saved.of_player(player, "keys", _Keys).path, _Keys)

    def key(self) -> PlayerKey:
        keys = self._file.change(lambda keys: keys if keys.seeds else _Keys((PlayerKey.generate().seed,)))
        return PlayerKey(keys.seeds[0])

    def held(self) -> dict[str, PlayerKey]:
        """By public key. A seat may be locked to one that is no longer in use."""
        return {key.public: key for key in map(PlayerKey, self._file.read().seeds)}

    def locks(self) -> bool:
        return self._file.read().locks

    def note_code_shown(self) -> None:
        self._file.change(lambda keys: replace(keys, has_code=True))

    def take(self, key: PlayerKey) -> None:
        self._file.change(
            lambda keys: replace(keys, seeds=tuple(dict.fromkeys([key.seed, *keys.seeds])), has_code=True)
        )

    def set_locks(self, locks: bool) -> None:
        if locks and not self._file.read().has_code:
            raise Unusable(
                "A locked seat is lost if its key is. First write down the recovery code: --my-key show"
            )
        self._file.change(lambda keys: replace(keys, locks=locks))
