"""Finds the dictionaries that come with Vortejo, one to a folder in `data/`."""

from functools import cache
from pathlib import Path

import msgspec

from dictionaries.alphabet import Alphabet
from dictionaries.dictionary import Dictionary
from dictionaries.graph import WordGraph
from dictionaries.notes import Endings, Notes
from dictionaries.tiles import TileSet

DATA = Path(__file__).parent / "data"
MANIFEST = "dictionary.json"
LISTS = "lists"


class Manifest(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A folder's `dictionary.json`. `hash` picks today's word list among those in `lists/`."""

    title: str
    language: str
    hash: str
    alphabet: Alphabet
    tiles: TileSet
    endings: Endings


@cache
def shipped_names() -> tuple[str, ...]:
    return tuple(sorted(path.parent.name for path in DATA.glob(f"*/{MANIFEST}")))


@cache
def shipped(name: str) -> Dictionary:
    """Return the shipped dictionary of that name, or raise KeyError."""
    if name not in shipped_names():
        raise KeyError(name)
    return read_dictionary(DATA / name)


def shipped_words(hash: str) -> WordGraph | None:  # noqa: A002
    """Return any word list that has ever shipped, by its SHA-256 in hex."""
    path = _lists().get(hash)
    return _graph(path) if path else None


@cache
def shipped_hashes(name: str) -> frozenset[str]:
    """Return the hash of every list that has ever shipped under that name."""
    return frozenset(stem for stem, path in _lists().items() if path.parents[1].name == name)


def read_dictionary(folder: Path) -> Dictionary:
    """Read a folder that `dictionaries.build.writer` wrote."""
    manifest = msgspec.json.decode((folder / MANIFEST).read_bytes(), type=Manifest)
    return Dictionary(
        folder.name,
        manifest.alphabet,
        manifest.tiles,
        _graph(folder / LISTS / f"{manifest.hash}.graph"),
        title=manifest.title,
        language=manifest.language,
        notes=Notes(folder, manifest.endings),
    )


@cache
def _lists() -> dict[str, Path]:
    return {path.stem: path for path in DATA.glob(f"*/{LISTS}/*.graph")}


@cache
def _graph(path: Path) -> WordGraph:
    return WordGraph.from_file(path)
