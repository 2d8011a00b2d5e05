"""Works out how a word list is laid out, and picks the word from each row."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice, pairwise

import msgspec

from dictionaries.rows import QUOTES, Row, excerpt, rows

WORD_HEADINGS = {"word", "words", "headword", "lemma", "term", "entry", "vorto", "vortoj"}
TITLE_WORDS = {*WORD_HEADINGS, "list", "wordlist", "dictionary", "lexicon", "title", "vortaro", "vortlisto"}
MOST_TITLE_ROWS = 5
TELLING_ROWS = 8  # Fewer may be in order by chance.
SAMPLE_ROWS = 200

_NUMBER_OR_BULLET = re.compile(r"(\d+[.):]?|[-*•])\s+|\d+[.)](?=\D)")
_TOTAL = re.compile(r"(Total|TOTAL)\W+\d[\d\W]*(words)?")
_START_OF_NOTE = re.compile(r"\s{2}|\s+(?=[-–—\d<\"“]|//|[^\W\d]+\.(\s|$))|\s*[:=(\[{#—]")


class BadWordFile(ValueError):
    """The word list cannot be used. The message names the cause."""


class Entry(msgspec.Struct, frozen=True, gc=False):
    """What a row has in the word's place: perhaps a word, perhaps a phrase, nothing, a title or a total."""

    row: Row
    typed: str
    is_title: bool = False


def entries(text: str) -> Iterator[Entry]:
    """One entry for each row, without its number, definition or other columns."""
    rest = rows(text)
    sample = list(islice(rest, SAMPLE_ROWS))
    titles, column = _find_header(sample) or (_count_titles(sample), None)
    separator = _usual_separator(sample[titles:]) if column is None else sample[titles - 1].separator
    body = [row.divided_by(separator) for row in sample[titles:]]
    if column is None:
        _refuse_many_words_a_line(body)
        _refuse_unclear_column(body)
    defined = column is None and _mostly_defined(body)
    for row in sample[:titles]:
        yield Entry(row, row.text, is_title=True)
    for row in chain(body, (row.divided_by(separator) for row in rest)):
        parts = _field(row, column).split()
        has_definition = defined or (len(parts) > 2 and column is None)
        typed = parts[0].strip(QUOTES) if parts and has_definition else " ".join(parts)
        yield Entry(row, typed, is_title=bool(_TOTAL.fullmatch(row.text)) and _word(body[0]).islower())


def _usual_separator(body: list[Row]) -> str | None:
    return next((usual for usual, _ in Counter(row.separator for row in body).most_common(1)), None)


def _field(row: Row, column: int | None = None) -> str:
    """The cell that holds the word, up to any sign that a note begins."""
    if row.text.isalpha() and not column:
        return row.text
    if column is not None:
        field = "".join(row.cells[column : column + 1])
    elif row.separator:
        field = next((cell for cell in row.cells if cell and not cell.rstrip(".").isdigit()), "")
    else:
        field = row.text.strip()
    if number := _NUMBER_OR_BULLET.match(field):
        field = field[number.end() :]
    return _START_OF_NOTE.split(field, maxsplit=1)[0].strip(QUOTES + " ").rstrip("*+$")


def _find_header(sample: list[Row]) -> tuple[int, int] | None:
    """The number of rows down to a header of several columns, and the column that it gives the word."""
    for count, (row, below) in enumerate(pairwise(sample[: MOST_TITLE_ROWS + 1]), 1):
        headings = [cell.lower() for cell in row.cells]
        if (
            row.separator
            and row.separator == below.divided_by(row.separator).separator
            and not any(map(str.isdigit, headings))
        ):
            column = next((at for at, heading in enumerate(headings) if heading in WORD_HEADINGS), None)
            if column is not None and not _has_table_above(sample, count - 1):
                return count, column
    return None


def _has_table_above(sample: list[Row], at: int) -> bool:
    """A header has no row of the table above it: there, "word" is a word like any other."""
    return any(row.separator and _filled(row) >= max(_filled(sample[at]), 2) for row in sample[:at])


def _count_titles(sample: list[Row]) -> int:
    count = 0
    while count < min(MOST_TITLE_ROWS, len(sample) - 1) and _is_title(sample[count], sample[count + 1 :]):
        count += 1
    return count


def _is_title(row: Row, below: list[Row]) -> bool:
    """A title is unlike the rows below it, in shape, case or order. In doubt, a row gives a word."""
    field = _field(row).split()
    if not field:
        return True
    word, words = field[0], [_word(other) for other in below]
    in_order = _is_sorted([word, *words])
    odd_case = _case(word) not in map(_case, words)
    speaks_of_a_list = len(field) <= 4 and not TITLE_WORDS.isdisjoint(part.lower() for part in field)
    if speaks_of_a_list and (odd_case or not in_order):
        return True
    breaks_order = not in_order and len(words) >= TELLING_ROWS and _is_sorted(words)
    if len(field) == 1:
        return odd_case and (breaks_order or _filled(row) < min(map(_filled, below)))
    if field[1] in ("a", "an"):  # So begins a definition, and hardly a title.
        return False
    too_short_for_a_definition = len(field) <= 3 and not _mostly_defined(below)
    return odd_case or breaks_order or too_short_for_a_definition


def _mostly_defined(body: list[Row]) -> bool:
    """Whether rows usually go on after a mere space. If not, two words in a row are a phrase."""
    return 2 * sum(" " in _field(row) for row in body) >= len(body)


def _refuse_many_words_a_line(body: list[Row]) -> None:
    """Several words would pass for one word and its definition, and all but the first be lost."""
    crowded = [
        row
        for row in body
        if len(cells := [cell for cell in row.cells if cell]) > 2
        and all(cell.strip('[]"').isalpha() for cell in cells)
        and (len(body) == 1 or (len(cells) > 3 and _is_sorted(cells)))
    ]
    if 2 * len(crowded) > len(body):
        row = crowded[0]
        raise BadWordFile(
            f"line {row.line}, {excerpt(row.text)}: it has several words; write one word a line"
        )


def _refuse_unclear_column(body: list[Row]) -> None:
    """A table that has phrases in its first column and words in its last may well be the wrong way round."""
    tabular = all(row.separator and row.cells[-1].isalpha() for row in body)
    if tabular and len(body) > 1 and _mostly_defined(body):
        raise BadWordFile("it is unclear which column has the words; add a header that calls it “word”")


def _word(row: Row) -> str:
    return _field(row).partition(" ")[0]


def _filled(row: Row) -> int:
    return sum(map(bool, row.cells))


def _case(word: str) -> str:
    return "lower" if word.islower() else "upper" if word.isupper() else "mixed"


def _is_sorted(words: list[str]) -> bool:
    return all(one.lower() <= other.lower() for one, other in pairwise(words))
