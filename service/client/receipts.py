"""Reads the keys and receipts that a player kept, however they were saved."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress

from dictionaries.rows import excerpt
from events.notes import MalformedKey, MalformedNote, Note, Verifier
from events.receipt import Receipt
from service.errors import Unusable
from service.input_files import file_name, read_text

LARGEST_RECEIPT_FILE = 4_000_000
FIRST_LINE = "vortejo receipt 1"

_JSON_RECEIPT = re.compile(rf'"{FIRST_LINE}\\(?:[^"\\]|\\.)*+"?')
_SIGNED = re.compile(r"— \S+ [A-Za-z0-9+/]{91}=".encode())  # a whole Ed25519 signature line


def read_keys(given: tuple[str, ...]) -> list[Verifier]:
    """One option may hold several keys, as /ledger/keys lists them."""
    keys = []
    for text in (key.strip("\"',") for each in given for key in each.split() or [""]):
        try:
            keys.append(Verifier.parse(text))
        except MalformedKey as error:
            shown = "a key" if text.startswith("PRIVATE") else f"the key {excerpt(text)}"
            raise Unusable(f"Cannot use {shown}: {error}.") from None
    return keys


def read_receipts(path: str) -> list[str]:
    """The receipts in a file: notes one after another, or JSON that holds them, such as saved answers."""
    text = read_text(path, LARGEST_RECEIPT_FILE)
    try:
        receipts = list(_in_json(text)) or list(_in_lines(text))
        for receipt in receipts:
            Receipt.parse(Note.parse(receipt).text)
    except MalformedNote as error:
        raise Unusable(f"Cannot use a receipt in {file_name(path)}: {error}.") from None
    if not receipts:
        raise Unusable(f"{file_name(path)} holds no receipt. A receipt begins with the line “{FIRST_LINE}”.")
    return receipts


def whole_length(data: bytes) -> int:
    """Of receipts one after another, without the start of a last one whose writing was cut off."""
    end, first = max((found.end() for found in _SIGNED.finditer(data)), default=0), FIRST_LINE.encode()
    rest = data[end:].lstrip()
    is_torn = rest and first.startswith(rest[: len(first)]) and rest.count(first) <= 1
    return len(data) - len(rest) if is_torn else len(data)


def _in_json(text: str) -> Iterator[str]:
    for quoted in _JSON_RECEIPT.findall(text):
        with suppress(ValueError):
            quoted = json.loads(quoted)
        yield quoted


def _in_lines(text: str) -> Iterator[str]:
    """Editors and mail add and drop spaces and empty lines, none of which is signed."""
    for part in text.split(FIRST_LINE)[1:]:
        lines = [line.strip() for line in part.split("\n") if line.strip()]
        signatures = [line for line in lines[4:] if line.startswith("— ")]
        yield "\n".join([FIRST_LINE, *lines[:4], "", *signatures, ""])
