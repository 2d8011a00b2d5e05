"""Reads a record from a file, or from the address of a game's record or page."""

import asyncio
import re

import click
from msgspec import Struct

from dictionaries.rows import printable
from dictionaries.text import UnreadableText, decode_text
from projections.record import Record
from projections.verify import LARGEST_RECORD, UnreadableRecord, parse_record
from service.client.remote import API, open_remote, web_address
from service.errors import Unusable
from service.input_files import file_name, read_bytes

_URL = re.compile(r"\s*[a-z][a-z0-9+.-]+://", re.IGNORECASE)
_STREAM_PATH = re.compile(
    rf"(?P<root>.*?)(?:{API})?(?P<page>/(?:games|tournaments|leagues)/(?P<stream>[\w-]+)|/arbiters)(?:/record)?/?"
)


class Fetched(Struct, frozen=True):
    """The last two are known only for a record that came from a server's own routes."""

    record: Record
    root: str | None = None  # the server's address
    stream: str | None = None  # the one that was asked for


def read_record(source: str) -> Record:
    """`source` is a path, `-` or a URL. The record is well formed as a file, but nothing in it is checked."""
    return fetch(source).record


def fetch(source: str, *, witnessed: bool = False) -> Fetched:
    """With `witnessed`, a server is asked for its witnesses' cosignatures too."""
    if not _URL.match(source):
        return Fetched(_parse(read_bytes(source, LARGEST_RECORD), file_name(source)))
    url = web_address(source)
    root = stream = None
    if found := _STREAM_PATH.fullmatch(url.raw_path):
        root = str(url.with_path(found["root"], encoded=True)).rstrip("/")
        stream = found["stream"] or found["page"].removeprefix("/")
        url = web_address(f"{root}{API}{found['page']}/record{'?witnessed=true' * witnessed}")

    async def download() -> bytes:
        async with open_remote(url, say_waiting) as remote:
            return await remote.get(str(url), LARGEST_RECORD)

    return Fetched(_parse(asyncio.run(download()), str(url)), root, stream)


def say_waiting(seconds: int) -> None:
    click.echo(f"The server is busy. Waiting {seconds} s.", err=True)


def _parse(data: bytes, name: str) -> Record:
    try:
        return parse_record(decode_text(data))
    except (UnreadableText, UnreadableRecord) as error:
        raise Unusable(printable(f"Cannot read {name}: {error}.")) from error
