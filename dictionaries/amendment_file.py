"""Reads the words that an operator wants added or removed, and works out what each would change."""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from dictionaries.alphabet import Alphabet, UnknownLetter, spell
from dictionaries.amendments import Change
from dictionaries.dictionary import Dictionary
from dictionaries.graph import LONGEST_WORD
from dictionaries.hunspell import refuse_hunspell
from dictionaries.inflection import forms_of
from dictionaries.rows import QUOTES, Row, excerpt
from dictionaries.word_layout import WORD_HEADINGS, BadWordFile, Entry, entries

LARGEST_FILE = 4_000_000
MOST_FORMS = 100_000  # in one amendment
LONGEST_NOTE = 300
NOTE_HEADINGS = {"gloss", "meaning", "definition", "reason", "note", "signifo", "difino", "kialo", "noto"}

_JOINERS = dict.fromkeys(map(ord, "\u200c\u200d"))  # Some scripts and emoji need them.
_AROUND_NOTE = " \t-–—:=,;|"
_LATIN_3 = re.compile("[æø¶¼þýÆØ¦¬ÞÝ]")
_COMMENT = re.compile(r"(^|\s)(#|//)(\s|$).*")
_TWO_WORDS = re.compile(r"[^\W\d]+ [^\W\d]+")
_INTRANSITIVE = re.compile(r"\((ntr|intr)", re.IGNORECASE)


class Wish(Struct, frozen=True):
    """One line's word in lower case, and the text after it: a gloss, or the reason for a removal."""

    word: str
    note: str | None


class AmendmentFile(Struct, frozen=True):
    wishes: tuple[Wish, ...] = ()
    titles: tuple[Row, ...] = ()


class Plan(Struct, frozen=True):
    changes: list[Change]
    needless: list[str]  # the words that would change nothing
    spared: list[str]  # inflections of a removed word that stay, since they mean something else


def read_wishes(text: str, alphabet: Alphabet) -> AmendmentFile:
    """Read decoded text. Raise BadWordFile at the first line that is neither a word nor a title."""
    refuse_hunspell(text)
    _refuse_latin_3(text, alphabet)
    wishes: dict[str, Wish] = {}
    titles, column, found = [], None, list(entries(text))
    for entry in found:
        if not wishes and (heading := _note_column(entry.row)) is not None:
            column = heading
        elif entry.is_title or (entry is found[0] and len(found) > 1 and _is_heading(entry.row)):
            titles.append(entry.row)
        elif (wish := _wish(entry, column, alphabet)).note or wish.word not in wishes:
            wishes[wish.word] = wish
    return AmendmentFile(tuple(wishes.values()), tuple(titles))


def plan(
    dictionary: Dictionary,
    add: Sequence[Wish],
    remove: Sequence[Wish],
    *,
    inflect: bool = False,
    reason: str | None = None,
) -> Plan:
    """Raise ValueError if the wishes contradict each other, or are too many."""
    if both := {wish.word for wish in add} & {wish.word for wish in remove}:
        raise ValueError(f"{min(both)} is both to be added and to be removed")
    # A word that is named beats one that only inflection gives.
    named = {wish.word for wish in (*add, *remove)}
    wanted = [
        Change(word=it.word, added=True, forms=_forms(it, inflect, named), gloss=it.note, reason=reason)
        for it in add
    ] + [
        Change(word=it.word, added=False, forms=_forms(it, inflect, named), reason=it.note or reason)
        for it in remove
    ]
    if (forms := sum(len(change.forms) for change in wanted)) > MOST_FORMS:
        raise ValueError(f"that is {forms:,} words, and the limit is {MOST_FORMS:,} at a time")
    outcome = Plan([], [], [])
    for change in wanted:
        others = set(_of_other_words(change, dictionary))
        change = replace(change, forms=tuple(form for form in change.forms if form not in others))
        outcome.spared.extend(() if change.added else sorted(others))
        if _matters(change, dictionary):
            outcome.changes.append(change)
        else:
            outcome.needless.append(change.word)
    return outcome


def is_plain(note: str) -> bool:
    return len(note) <= LONGEST_NOTE and note.translate(_JOINERS).isprintable()


def _refuse_latin_3(text: str, alphabet: Alphabet) -> None:
    """Esperanto's old code page is read as Windows-1252, in which no byte is an error."""
    if "Ŭ" in alphabet and (found := _LATIN_3.search(text)) and not set("ĉĝĥĵŝŭ") & set(text.lower()):
        raise BadWordFile(f"it has {found[0]}, as if it was saved in ISO-8859-3. Convert it to UTF-8")


def _is_heading(row: Row) -> bool:
    return row.text.strip(QUOTES + " \t;,").lower() in WORD_HEADINGS


def _note_column(row: Row) -> int | None:
    """If the row is a header that names both the words' column and this one."""
    headings = [cell.lower() for cell in row.cells] if row.separator else []
    if WORD_HEADINGS.isdisjoint(headings):
        return None
    return next((at for at, heading in enumerate(headings) if heading in NOTE_HEADINGS), None)


def _wish(entry: Entry, column: int | None, alphabet: Alphabet) -> Wish:
    where = f"line {entry.row.line}, {excerpt(entry.row.text)}"
    if " " in entry.typed or _TWO_WORDS.fullmatch(entry.row.text.strip()):
        raise BadWordFile(f"{where}: write one word a line, with a tab or a dash before its note")
    try:
        word = spell(entry.typed, alphabet).lower()
    except UnknownLetter as unknown:
        raise BadWordFile(f"{where}: {str(unknown).removesuffix('.')}") from None
    if not 2 <= len(word) <= LONGEST_WORD:
        raise BadWordFile(f"{where}: a word has 2 to {LONGEST_WORD} letters")
    note = _after_word(entry) if column is None else "".join(entry.row.cells[column : column + 1])
    if not is_plain(note := " ".join(_COMMENT.sub("", note).split())):
        raise BadWordFile(f"{where}: a note is plain text of up to {LONGEST_NOTE} characters")
    return Wish(word, note or None)


def _after_word(entry: Entry) -> str:
    """In a table it is the next cell of text. But a comma may be part of the note."""
    cells, separator = entry.row.cells, entry.row.separator
    if separator and entry.typed in cells:
        rest = [cell for cell in cells[cells.index(entry.typed) + 1 :] if cell and not cell.isdigit()]
        return ", ".join(rest if separator == "," else rest[:1])
    text = " ".join(entry.row.text.split())
    if text[0] == text[-1] == '"' and '"' not in text[1:-1].replace('""', ""):
        text = text[1:-1].replace('""', '"')  # A spreadsheet has quoted the whole line.
    return text.partition(entry.typed)[2].lstrip("\"'”’»").strip(_AROUND_NOTE)


def _forms(wish: Wish, inflect: bool, named: set[str]) -> tuple[str, ...]:
    forms = forms_of(wish.word, transitive=not _INTRANSITIVE.match(wish.note or "")) if inflect else ()
    return (wish.word, *(form for form in forms if form not in named and len(form) <= LONGEST_WORD))


def _of_other_words(change: Change, dictionary: Dictionary) -> Iterator[str]:
    """TOMATO looks like a participle of TOMI, and has a gloss of its own."""
    own = None, change.gloss, dictionary.gloss(change.word)
    for form in change.forms[1:]:
        if (gloss := dictionary.gloss(form)) not in own and not str(gloss).startswith(f"from {change.word}:"):
            yield form


def _matters(change: Change, dictionary: Dictionary) -> bool:
    has_new_gloss = change.gloss is not None and change.gloss != dictionary.gloss(change.word)
    return has_new_gloss or any((form in dictionary.words) != change.added for form in change.forms)
