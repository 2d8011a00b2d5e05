"""Holds the keys in a game against those that the player has met before, without asking the server."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from events.event import PlayerId
from projections.verify.wording import short_key
from service.client.checked_game import CheckedGame
from service.client.keyring import Keyring
from service.client.saved_files import SavedFiles


class Doubt(Struct, frozen=True):
    """Actions in the player's own seat that bear a key which is not known to be theirs, or none."""

    game: str
    key: str | None
    seqs: tuple[int, ...]


class _Met(Struct, frozen=True, forbid_unknown_fields=True):
    keys: dict[PlayerId, list[str]] = {}  # for the player, those that they have acknowledged
    unsigned: dict[str, list[int]] = {}  # by game, the events that the player has acknowledged
    denied: dict[str, list[int]] = {}


class KeyWatch:
    def __init__(self, saved: SavedFiles, player: PlayerId) -> None:
        self._file = saved.of_player(player, "met", _Met)
        self._keyring = Keyring(saved, player)
        self._player = player

    def doubts(self, checked: CheckedGame) -> list[Doubt]:
        """Those that the player has not answered. Format 1 has no signatures, and so nothing to ask."""
        if not checked.is_signed:
            return []
        met, game = self._file.read(), checked.head.stream
        known = {*self._keyring.held(), *met.keys.get(self._player, [])}
        answered = {*met.unsigned.get(game, []), *met.denied.get(game, [])}
        return [
            Doubt(game, use.key, seqs)
            for use in checked.signers.get(self._player, ())
            if use.key not in known and (seqs := tuple(seq for seq in use.seqs if seq not in answered))
        ]

    def acknowledge(self, doubt: Doubt) -> None:
        """A key holds from now on. Anyone can leave a signature out, so that holds for these events only."""
        if key := doubt.key:
            self._meet(self._player, key)
        else:
            self._file.change(lambda met: replace(met, unsigned=_with_events(met.unsigned, doubt)))

    def deny(self, doubt: Doubt) -> None:
        self._file.change(lambda met: replace(met, denied=_with_events(met.denied, doubt)))

    def denied(self, game: str) -> list[int]:
        return self._file.read().denied.get(game, [])

    def changes(self, checked: CheckedGame) -> Iterator[str]:
        """Of the opponents' keys. Each new one is remembered."""
        if not checked.is_signed:
            return
        for player, uses in checked.signers.items():
            if player == self._player:
                continue
            name = checked.name_of(player)
            for use in sorted(uses, key=lambda use: use.key is None):
                known = self._file.read().keys.get(player, [])
                if use.key is None and known:
                    yield f"{name} has signed at other times, but not event {use.seqs[0]}."
                elif use.key and use.key not in known:
                    self._meet(player, use.key)
                    if known:
                        yield (
                            f"{name} signs with a new key, {short_key(use.key)}, in event {use.seqs[0]}. "
                            f"Before, it was {short_key(known[-1])}. Ask them if they have a new device."
                        )

    def _meet(self, player: PlayerId, key: str) -> None:
        self._file.change(
            lambda met: replace(met, keys=met.keys | {player: [*met.keys.get(player, []), key]})
        )


def _with_events(by_game: dict[str, list[int]], doubt: Doubt) -> dict[str, list[int]]:
    return by_game | {doubt.game: [*by_game.get(doubt.game, []), *doubt.seqs]}
