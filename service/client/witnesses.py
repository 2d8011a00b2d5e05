"""Remembers a server's witnesses, since they are needed just when the server will not name them."""

from collections.abc import Iterable
from contextlib import suppress

from msgspec import Struct
from yarl import URL

from events.cosignatures import WitnessKey
from service.client.connection import Connection, Refused, Unanswered
from service.client.saved_files import SavedFiles
from service.loopback import LOOPBACK
from service.witness_client.address import MOST_WITNESSES, BadWitness, WitnessAt

LIST = "/ledger/witnesses"
LONGEST_WITNESS = 500


class _Listed(Struct, frozen=True):
    key: str
    url: str


class WitnessList(Struct, frozen=True):
    witnesses: list[_Listed]


def remembered(saved: SavedFiles) -> list[WitnessAt]:
    return _readable(saved.witnesses.read())


def remembered_keys(saved: SavedFiles) -> list[WitnessKey]:
    return list(dict.fromkeys(witness.key for witness in remembered(saved)))


def learn(connection: Connection, saved: SavedFiles) -> None:
    """A server that is too old has no list."""
    with suppress(Refused, Unanswered):
        remember(saved, connection.root, connection.get(LIST, WitnessList, is_patient=False))


def remember(saved: SavedFiles, server: str, answer: WitnessList) -> None:
    """The longest known stay whatever the server says, or it could drop them before it ignores a move."""
    listed = named(server, answer)
    saved.witnesses.change(lambda known: list(dict.fromkeys([*known[:MOST_WITNESSES], *map(str, listed)])))


def named(server: str, answer: WitnessList) -> list[WitnessAt]:
    """A stranger must not aim our requests at this machine's own programs."""
    listed = _readable(f"{each.key} {each.url}" for each in answer.witnesses[:MOST_WITNESSES])
    return [witness for witness in listed if _is_here(server) or not _is_here(witness.url)]


def _readable(texts: Iterable[str]) -> list[WitnessAt]:
    witnesses = []
    for text in texts:
        with suppress(BadWitness):
            if len(text) <= LONGEST_WITNESS:
                witnesses.append(WitnessAt.parse(text))
    return witnesses


def _is_here(url: str) -> bool:
    return URL(url).host in LOOPBACK
