"""`vortejo verify`: checks one record, with no database and no trust in its server."""

import asyncio

import click
import msgspec

from dictionaries.graph import list_hash
from dictionaries.rows import printable
from dictionaries.shipped import shipped_words
from dictionaries.text import UnreadableText, decode_text
from dictionaries.word_file import LARGEST_FILE, BadWordFile, read_words
from events.game import GameCreated
from games.ruleset import Words
from projections.verify import pinned_terms, verify
from service.audit.word_lists import download_words
from service.cli.fetch import Fetched, fetch, say_waiting
from service.cli.known_keys import read_signers, read_witness_keys
from service.cli.options import option
from service.cli.verdicts import say, verdict_lines
from service.client.receipts import read_keys, read_receipts
from service.client.remote import BadAnswer, open_remote, web_address
from service.client.word_list import exact_words
from service.clock import system_clock
from service.errors import Unusable
from service.input_files import file_name, read_bytes


@click.command()
@click.argument("source", metavar="FILE|URL")
@option("--key", "keys", multiple=True, metavar="KEY", help="A key that you know is the server's.")
@option("--receipt", "receipt_files", multiple=True, metavar="FILE", help="Receipts that you kept.")
@option("--words", metavar="FILE", help="The game's word list, if it is not a shipped one.")
@option("--signer", "signers", multiple=True, metavar="PLAYER=KEY", help="A key that you know is a player's.")
@option("--witness", "witnesses", multiple=True, metavar="KEY", help="The key of a witness that you trust.")
@option("--json", "as_json", is_flag=True, help="Print the verdict as JSON.")
def command(
    source: str,
    keys: tuple[str, ...],
    receipt_files: tuple[str, ...],
    words: str | None,
    signers: tuple[str, ...],
    witnesses: tuple[str, ...],
    as_json: bool,
) -> None:
    """Check a record: its signatures, and then the whole game, played again.

    A URL is that of a game's record or page. Exit status: 0 sound, 1 a fault, 2 unusable input.
    """
    trusted, witness_keys = read_keys(keys), read_witness_keys(witnesses)
    receipts = [receipt for path in receipt_files for receipt in read_receipts(path)]
    fetched = fetch(source, witnessed=bool(witness_keys))
    lists = _word_lists(fetched, words)
    verdict = verify(
        fetched.record,
        keys=trusted,
        receipts=receipts,
        word_lists=lists.get,
        stream=fetched.stream,
        now=system_clock(),
        signers=read_signers(signers, fetched.record),
        witnesses=witness_keys,
    )
    if verdict.sound and receipts and not any(text.split("\n")[2] == verdict.stream for text in receipts):
        raise Unusable(
            printable(f"None of the receipts is for {verdict.stream}, the subject of this record.")
        )
    if as_json:
        click.echo(msgspec.json.encode(verdict))
    else:
        say(verdict_lines(verdict, fetched.record.names))
    click.get_current_context().exit(0 if verdict.sound else 1)


def _word_lists(fetched: Fetched, path: str | None) -> dict[str, Words]:
    terms = pinned_terms(fetched.record)
    if terms is None:
        return {}
    pinned = terms.dictionary.hash
    if path is not None:
        return {pinned: _read_words(path, terms)}
    if fetched.root is not None and shipped_words(pinned) is None:
        try:
            return {pinned: asyncio.run(_download(fetched.root, pinned))}
        except BadAnswer as error:
            click.echo(error, err=True)
    return {}


async def _download(root: str, pinned: str) -> Words:
    async with open_remote(web_address(root), say_waiting) as remote:
        return await download_words(remote, root, pinned)


def _read_words(path: str, terms: GameCreated) -> Words:
    data, pinned = read_bytes(path, LARGEST_FILE), terms.dictionary.hash
    try:
        words = exact_words(data, pinned)
        if words is None:
            text = decode_text(data)
            words = exact_words(text.encode(), pinned)
        if words is not None:
            return words
        read = read_words(text, terms.alphabet).words
    except (UnreadableText, BadWordFile) as error:
        raise Unusable(f"Cannot use the word list in {file_name(path)}: {error}.") from error
    if list_hash(read) != pinned:
        raise Unusable(
            f"The {len(read):,} words in {file_name(path)} are not the list that this game was played with. "
            f"Its server has that at /api/v1/word-lists/{pinned}"
        )
    return read
