"""Reads the word list and tile set that `words add` is given, and says how they were understood."""

from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from dictionaries.alphabet import Alphabet
from dictionaries.capitals import Capitalised, Capitals
from dictionaries.dictionary import Dictionary
from dictionaries.hunspell import HunspellFile, how_to_expand
from dictionaries.missing_tiles import fold_advice
from dictionaries.own import own_dictionary, report
from dictionaries.rows import printable
from dictionaries.tile_file import BadTileFile, read_tiles
from dictionaries.word_file import LARGEST_FILE, BadWordFile, NoWords, WordFile, read_words
from service.errors import Unusable
from service.input_files import STANDARD_INPUT, file_name, read_bytes, read_text

LARGEST_TILE_FILE = 100_000


class WordChoices(Struct, frozen=True):
    fold: bool = False
    no_names: bool = False
    no_acronyms: bool = False


def read_own_files(name: str, words: str, tiles: str, choices: WordChoices) -> tuple[Dictionary, list[str]]:
    """The dictionary and the lines of its report."""
    if words == tiles == STANDARD_INPUT:
        raise Unusable("Only one of --words and --tiles can be standard input.")
    try:
        tile_file = read_tiles(read_text(tiles, LARGEST_TILE_FILE))
        word_file = _word_file(words, tile_file.alphabet, choices)
        dictionary = own_dictionary(name, word_file, tile_file)
    except BadTileFile as error:
        raise Unusable(f"Cannot use the tile set in {file_name(tiles)}: {error}.") from error
    except BadWordFile as error:
        raise Unusable(f"Cannot use the word list in {file_name(words)}: {error}.") from error
    lines = [*report(dictionary, word_file), *_capitals_lines(word_file.capitals), *tile_file.remarks]
    if word_file.capitals.are_usual and (choices.no_names or choices.no_acronyms):
        lines.append(
            "Nearly all of this list has capitals, so they do not show which of its words are names."
        )
    return dictionary, lines


def _word_file(path: str, alphabet: Alphabet, choices: WordChoices) -> WordFile:
    try:
        return read_words(
            read_text(path, LARGEST_FILE),
            alphabet,
            fold=choices.fold,
            names=not choices.no_names,
            acronyms=not (choices.no_names or choices.no_acronyms),
        )
    except HunspellFile as error:
        if Path(path).suffix not in (".dic", ".aff"):
            raise
        stem = path[: -len(".dic")]
        raise BadWordFile(f"{error.cause}. {how_to_expand(stem, _affixes(stem))}") from error
    except NoWords as error:
        if advice := fold_advice(error.left_out, alphabet):
            raise BadWordFile(f"{error}. {advice}") from error
        raise


def _affixes(stem: str) -> str | None:
    """Only its keywords matter, and they are in ASCII."""
    with suppress(Unusable):
        return read_bytes(f"{stem}.aff", LARGEST_FILE).decode("ascii", "ignore")
    return None


def _capitals_lines(capitals: Capitals) -> list[str]:
    names, acronyms = capitals.names, capitals.acronyms
    total = len(names.words) + len(acronyms.words)
    if not total:
        return []
    lines = [f"Kept, though they look like names or acronyms: {total:,}"]
    lines += _kind_line("With a capital first", names) + _kind_line("With a capital further on", acronyms)
    lines.append("  --no-names leaves them out.")
    if names.words:
        lines[-1] += " In German that would lose every noun: --no-acronyms spares those with a capital first."
    return lines


def _kind_line(heading: str, kind: Capitalised) -> list[str]:
    examples = f" ({printable(', '.join(typed[:40] for typed in kind.examples))})" if kind.examples else ""
    return [f"  {heading}: {len(kind.words):,}{examples}"] if kind.words else []
