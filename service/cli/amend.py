"""`vortejo words amend`: adds words to a dictionary and removes words from it, for new games."""

from collections.abc import Iterator, Sequence

import click

from dictionaries import amendment_file
from dictionaries.amendment_file import LONGEST_NOTE, AmendmentFile, Plan, is_plain, plan, read_wishes
from dictionaries.amendments import Change
from dictionaries.dictionary import Dictionary
from dictionaries.graph import WordGraph
from dictionaries.inflection import forms_of
from dictionaries.rows import excerpt
from dictionaries.word_file import LARGEST_FILE, MOST_ROWS, BadWordFile
from events.store.database import Pool
from events.store.locks import Lock, locked
from service.cli.database import Storage, storage_options
from service.cli.dictionary_names import known_name, say
from service.cli.existing import has_database
from service.cli.options import option
from service.clock import system_clock
from service.errors import Unusable
from service.input_files import MEGABYTE, STANDARD_INPUT, file_name, read_text
from service.lexicon import Lexicon, store_amendment

EXAMPLES = 10


@click.command()
@click.argument("name", metavar="DICT")
@option("--add", metavar="FILE", help="Words to add, one a line, each perhaps with its gloss.")
@option("--remove", metavar="FILE", help="Words to remove, one a line, each perhaps with the reason.")
@option("--inflect", is_flag=True, help="Do the same with each Esperanto word's inflections.")
@option("--reason", metavar="TEXT", help="Why, for each word that has no reason of its own. It is public.")
@storage_options
def amend(
    name: str, add: str | None, remove: str | None, inflect: bool, reason: str | None, storage: Storage
) -> None:
    """Add words to any dictionary, or remove some. Games already created keep their lists."""
    if add is None and remove is None:
        raise click.UsageError("Give --add, --remove or both.")
    if add == remove == STANDARD_INPUT:
        raise Unusable("Only one of --add and --remove can be standard input.")
    if not is_plain(reason := " ".join((reason or "").split())):
        raise Unusable(f"A reason is plain text of up to {LONGEST_NOTE} characters.")
    name = known_name(name)
    texts = {path: read_text(path, amendment_file.LARGEST_FILE) for path in (add, remove) if path is not None}

    async def store(pool: Pool) -> list[str]:
        async with pool.acquire() as db, locked(db, Lock.AMENDING):
            lexicon = Lexicon(db)
            present = await lexicon.dictionary(name)
            files = [_read(path, texts, present) for path in (add, remove)]
            wanted = _plan(present, *files, inflect=inflect, reason=reason or None)
            remarks = list(_remarks(wanted, files, inflect=inflect))
            if not wanted.changes:
                return [f"{name} is as it was.", *remarks]
            base = await lexicon.unamended(name)
            number, words = await store_amendment(db, base, wanted.changes, system_clock())
            _require_verifiable(words)
        return [*_outcome(present, number, wanted.changes, words), *remarks]

    if not has_database(storage):
        say(f"There was no database in {storage.data}, so a new one is made there.")
    try:
        say("\n".join(storage.with_database(store)))
    except ValueError as error:
        raise Unusable(f"Cannot amend {name}: {str(error).rstrip('.')}.") from error


def _read(path: str | None, texts: dict[str, str], dictionary: Dictionary) -> AmendmentFile:
    if path is None:
        return AmendmentFile()
    try:
        return read_wishes(texts[path], dictionary.alphabet)
    except BadWordFile as error:
        raise Unusable(f"Cannot use the words in {file_name(path)}: {error}.") from error


def _plan(
    dictionary: Dictionary, add: AmendmentFile, remove: AmendmentFile, *, inflect: bool, reason: str | None
) -> Plan:
    if inflect and "Ŭ" not in dictionary.alphabet:
        raise Unusable(f"--inflect knows only Esperanto, and {dictionary.name} has another alphabet.")
    if not add.wishes and not remove.wishes:
        raise ValueError("there are no words to add or remove")
    return plan(dictionary, add.wishes, remove.wishes, inflect=inflect, reason=reason)


def _require_verifiable(words: WordGraph) -> None:
    if not words:
        raise ValueError("no word would be left")
    if len(words) > MOST_ROWS or sum(map(len, words.chunks())) > LARGEST_FILE:
        most = f"{MOST_ROWS:,} words or {LARGEST_FILE // MEGABYTE} MB"
        raise ValueError(f"the list would have over {most}, and no verifier would download it")


def _outcome(before: Dictionary, number: int, changes: Sequence[Change], words: WordGraph) -> Iterator[str]:
    yield f"Amended {before.name}: amendment {number}. Games that were already created keep their words."
    forms = list(dict.fromkeys(form for change in changes for form in change.forms))
    yield from _counted("Added", [it for it in forms if it in words and it not in before.words])
    yield from _counted("Removed", [it for it in forms if it in before.words and it not in words])
    glossed = [it.word for it in changes if it.gloss and it.word in before.words]
    yield from _counted("Given a new gloss", glossed)
    yield f"Words: {len(words):,}"
    yield f"Word list: {words.hash}"


def _remarks(wanted: Plan, files: Sequence[AmendmentFile], *, inflect: bool) -> Iterator[str]:
    yield from _counted("Already as you want them", wanted.needless)
    yield from _counted("Kept, as forms of other words", wanted.spared)
    if inflect:
        plain = [it.word for it in wanted.changes if len(forms_of(it.word)) == 1]
        yield from _counted("Not inflected, as they are no nouns, adjectives or infinitives", plain)
    for row in (row for file in files for row in file.titles):
        yield f"Left out as a title: line {row.line}, {excerpt(row.text)}"


def _counted(title: str, words: Sequence[str]) -> Iterator[str]:
    if words:
        yield f"{title}: {len(words):,} ({', '.join(words[:EXAMPLES])}{'…' * (len(words) > EXAMPLES)})"
