"""Remembers a server's witnesses, since they are needed just when the server will not name them."""

from collections.abc import Iterable
from contextlib import suppress

from msgspec import Struct
from yarl import URL

from service.client.remote import LOOPBACK
from service.client.saved_files import SavedFiles
from service.witness_client.address import MOST_WITNESSES, BadWitness, WitnessAt

LIST = "/ledger/witnesses"
LONGEST_WITNESS = 500


class _Listed(Struct, frozen=True):
    key: str
    url: str


class WitnessList(Struct, frozen=True):
    witnesses: list[_Listed]


def remembered(saved: SavedFiles) -> list[WitnessAt]:
    return _readable(saved.witnesses())


def remember(saved: SavedFiles, server: str, answer: WitnessList) -> None:
    """The longest known stay whatever the server says, or it could drop them before it ignores a move."""
    listed = _readable(f"{each.key} {each.url}" for each in answer.witnesses[:MOST_WITNESSES])
    if not _is_here(server):  # A stranger must not aim our requests at this machine's own programs.
        listed = [witness for witness in listed if not _is_here(witness.url)]
    known = remembered(saved)
    now = list(dict.fromkeys([*known[:MOST_WITNESSES], *listed]))
    if now != known:
        saved.keep_witnesses([str(witness) for witness in now])


def _readable(texts: Iterable[str]) -> list[WitnessAt]:
    witnesses = []
    for text in texts:
        with suppress(BadWitness):
            if len(text) <= LONGEST_WITNESS:
                witnesses.append(WitnessAt.parse(text))
    return witnesses


def _is_here(url: str) -> bool:
    return URL(url).host in LOOPBACK
