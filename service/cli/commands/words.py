"""`vortejo words`: lists and checks a dictionary's words, adds an operator's own, and amends any."""

import re
from collections.abc import Iterator
from itertools import islice

import click

from dictionaries.dictionary import Dictionary, Lookup
from dictionaries.graph import LONGEST_WORD
from dictionaries.rows import printable
from dictionaries.shipped import shipped, shipped_names
from dictionaries.word_file import LARGEST_FILE
from events.store.database import Pool
from games.rulesets import RULESETS
from service.amendments import last_amendment
from service.cli.amend import amend
from service.cli.database import Storage, storage_options
from service.cli.dictionary_names import known_name, say
from service.cli.existing import has_database
from service.cli.options import option
from service.cli.own_files import WordChoices, read_own_files
from service.errors import Unusable
from service.input_files import STANDARD_INPUT, file_name, read_text
from service.lexicon import Lexicon, store_dictionary

WORDS_AT_A_TIME = 1000


@click.group()
def command() -> None:
    """List, check, add and amend dictionaries."""


command.add_command(amend)


@command.command("list")
@click.argument("name", metavar="DICT")
@storage_options
def list_words(name: str, storage: Storage) -> None:
    """Print a dictionary's words in lower case, one a line."""
    for chunk in _find(name, storage).words.chunks():
        click.echo(chunk, nl=False)


@command.command()
@click.argument("name", metavar="DICT")
@click.argument("words", nargs=-1, metavar="[WORD]...")
@storage_options
def check(name: str, words: tuple[str, ...], storage: Storage) -> None:
    """Say of each word whether the dictionary has it, and what it means or why not.

    Reads standard input if given no words. Exit status: 0 if all are words, 1 if not.
    """
    dictionary = _find(name, storage)
    typed = iter(words) if words else _words_in(read_text(STANDARD_INPUT, LARGEST_FILE))
    verdicts: set[bool] = set()
    while answers := [dictionary.look_up(word) for word in islice(typed, WORDS_AT_A_TIME)]:
        say("\n".join(map(_verdict, answers)))
        verdicts.update(answer.valid for answer in answers)
    if not verdicts:
        raise Unusable("There are no words to check. Give them as arguments or on standard input.")
    click.get_current_context().exit(0 if all(verdicts) else 1)


@command.command()
@click.argument("name")
@option("--words", required=True, metavar="FILE", help="The word list, one word a line.")
@option(
    "--tiles",
    required=True,
    metavar="FILE",
    help="LETTER COUNT VALUE, one a line, or the tiles of Quackle, Macondo, MAGPIE, wolges or Xanado.",
)
@option(
    "--fold",
    is_flag=True,
    help="Read a letter that has no tile as plainer ones, such as E for an accented E.",
)
@option("--no-names", is_flag=True, help="Leave out names and acronyms: words listed only with capitals.")
@option("--no-acronyms", is_flag=True, help="Leave out only words with a capital after their first letter.")
@storage_options
def add(name: str, words: str, tiles: str, storage: Storage, **choices: bool) -> None:
    """Add a dictionary of your own, or replace it for new games."""
    dictionary, lines = read_own_files(_own_name(name), words, tiles, WordChoices(**choices))
    rulesets = _rulesets_for(dictionary, tiles)

    async def store(pool: Pool) -> tuple[bool, int]:
        existed = dictionary.name in await Lexicon(pool).names()
        await store_dictionary(pool, dictionary)
        return existed, await last_amendment(pool, dictionary.name)

    existed, amendments = storage.with_database(store)
    if existed:
        say(f"Replaced {dictionary.name}. Games that were already created keep their words and tiles.")
    else:
        say(f"Added {dictionary.name}.")
    if amendments:
        say("Its amendments still apply. The figures below are those of your file, without them.")
    say("\n".join([f"Plays: {', '.join(rulesets)}", *lines]))


def _find(typed: str, storage: Storage) -> Dictionary:
    """A shipped dictionary needs no database. Where there is one, it may hold amendments."""
    name = known_name(typed)
    is_shipped = name in shipped_names()
    if is_shipped and not has_database(storage):
        return shipped(name)
    try:
        return storage.with_database(lambda pool: Lexicon(pool).dictionary(name))
    except Unusable as trouble:
        if not is_shipped:
            raise
        click.echo(f"This is {name} as it is shipped, since no amendment could be read. {trouble}", err=True)
        return shipped(name)


def _words_in(text: str) -> Iterator[str]:
    """What is far too long for a word is cut short, and is still no word."""
    return (found[0][: 4 * LONGEST_WORD] for found in re.finditer(r"\S+", text))


def _verdict(answer: Lookup) -> str:
    why = (answer.gloss or "It is a word.") if answer.valid else (answer.reason or "It is not in the list.")
    return f"{printable(answer.word)}\t{'yes' if answer.valid else 'no'}\t{printable(why)}"


def _own_name(name: str) -> str:
    if name.lower() in shipped_names():
        raise Unusable(f"{name} comes with Vortejo and cannot be replaced. Choose another name.")
    return known_name(name)


def _rulesets_for(dictionary: Dictionary, tiles: str) -> list[str]:
    objections = {name: rules.objection_to(dictionary.tiles) for name, rules in RULESETS.items()}
    if all(objections.values()):
        causes = "".join(f"\n  {name}: {objection}" for name, objection in objections.items())
        raise Unusable(f"No game can be played with the tiles in {file_name(tiles)}.{causes}")
    return [name for name, objection in objections.items() if not objection]
