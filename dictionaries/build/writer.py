"""Writes what a recipe made into a dictionary's folder, the same bytes every time."""

from collections.abc import Collection, Container, Mapping
from pathlib import Path

import msgspec

from dictionaries import notes
from dictionaries.alphabet import Alphabet
from dictionaries.graph import WordGraph
from dictionaries.shipped import LISTS, MANIFEST, Manifest
from dictionaries.tiles import BLANK, TileSet


class Contents(msgspec.Struct, frozen=True, kw_only=True):
    """All that a recipe makes. Words are in lower case and NFC."""

    title: str
    language: str
    alphabet: Alphabet
    tiles: TileSet
    words: Collection[str]
    credits: Mapping[str, str]
    """File name to text: CREDITS.md and the sources' licences."""
    glosses: Mapping[str, str] = {}
    bases: Mapping[str, str] = {}
    """A form with no gloss of its own, to the glossed word that it comes from."""
    endings: notes.Endings = ()
    """How to get from an inflected word to a key of `glosses` or `bases`."""
    barred: Mapping[str, str] = {}
    """A word that is left out, to the reason, as a sentence for a player."""
    common: Collection[str] = ()
    offensive: Collection[str] = ()
    attested: Collection[str] = ()
    """The words that a source or a text has, if rules made others."""
    retired: Container[str] = ()
    """Words of earlier lists. A game that has pinned one still needs to know which are offensive."""


def write(contents: Contents, folder: Path) -> WordGraph:
    """Replace the folder's files. Earlier lists stay in `lists/`, since games have pinned them."""
    words = WordGraph.build(contents.words)
    _check(contents, words)
    manifest = Manifest(
        contents.title, contents.language, words.hash, contents.alphabet, contents.tiles, contents.endings
    )
    files = {
        f"{LISTS}/{words.hash}.graph": words.to_bytes(),
        notes.GLOSSES: _table(contents.glosses),
        notes.BASES: _graph([notes.base_entry(form, base) for form, base in contents.bases.items()]),
        notes.BARRED: _table(contents.barred),
        notes.COMMON: _graph([word for word in contents.common if word in words]),
        notes.OFFENSIVE: _graph(
            [word for word in contents.offensive if word in words or word in contents.retired]
        ),
        notes.ATTESTED: _graph([word for word in contents.attested if word in words]),
        **{name: text.encode() for name, text in contents.credits.items()},
        MANIFEST: msgspec.json.format(msgspec.json.encode(manifest)) + b"\n",
    }
    (folder / LISTS).mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        if content:
            draft = folder / f"{name}.new"  # A running server may have the old file mapped.
            draft.write_bytes(content)
            draft.replace(folder / name)
    for path in folder.iterdir():
        if path.is_file() and not files.get(path.name):
            path.unlink()
    return words


def _check(contents: Contents, words: WordGraph) -> None:
    faults = {
        "Letters outside the alphabet": set(words.letters) - {letter.lower() for letter in contents.alphabet},
        "Tiles outside the alphabet": {kind.letter for kind in contents.tiles} - {*contents.alphabet, BLANK},
        "Words both listed and barred": {word for word in contents.barred if word in words},
        "Bases with no gloss": set(contents.bases.values()) - set(contents.glosses),
    }
    for fault, cases in faults.items():
        if cases:
            raise ValueError(f"{fault}: {', '.join(sorted(cases)[:10])}")


def _table(texts: Mapping[str, str]) -> bytes:
    return "".join(f"{key}\t{' '.join(texts[key].split())}\n" for key in sorted(texts)).encode()


def _graph(words: list[str]) -> bytes:
    return WordGraph.build(words).to_bytes() if words else b""
