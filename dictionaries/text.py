"""Turns the bytes of a file, however it was saved, into text."""

import codecs
import io
import re
import unicodedata

# UTF-32 comes first, because its little-endian mark begins with that of UTF-16.
BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "UTF-32-LE",
    codecs.BOM_UTF32_BE: "UTF-32-BE",
    codecs.BOM_UTF16_LE: "UTF-16-LE",
    codecs.BOM_UTF16_BE: "UTF-16-BE",
    codecs.BOM_UTF8: "UTF-8",
}

OTHER_FORMATS = {
    rb"\x1f\x8b": "compressed with gzip; unpack it first",
    rb"BZh[1-9]1AY&SY": "compressed with bzip2; unpack it first",
    rb"\xfd7zXZ\x00": "compressed with xz; unpack it first",
    rb"\x28\xb5\x2f\xfd": "compressed with zstd; unpack it first",
    rb"7z\xbc\xaf\x27\x1c": "a 7-Zip archive; unpack it first",
    rb"PK\x03\x04": "a ZIP archive, a spreadsheet or an office document; unpack it, or save it as plain text",
    rb"\xd0\xcf\x11\xe0": "a spreadsheet or an office document; save it as plain text",
    rb"%PDF-": "a PDF document; save it as plain text",
    rb"\{\\rtf": "a rich-text (RTF) document; save it as plain text",
}

# Windows-1252 is Latin-1 with printable characters in most of the range 80-9F.
WINDOWS_1252 = "".join(bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in range(256))

CONTROL = re.compile(r"[\x00-\x08\x0e-\x1a\x1c-\x1f]")
MAYBE_UTF_8 = re.compile(rb"[\xc2-\xf4][\x80-\xbf]")
LINE = re.compile(rb"[^\r\n]*[\r\n]*")
SAMPLE = 4096
MOST_ACCENTS = 30  # as in Unicode's stream-safe text
BINARY = "it holds binary data, not text"


class UnreadableText(ValueError):
    """The bytes are not text. The message names the cause and reads well after the file's name."""


def decode_text(data: bytes) -> str:
    """The text in NFC, with `\\n` between lines and no byte-order mark."""
    for signature, cause in OTHER_FORMATS.items():
        if re.match(signature, data):
            raise UnreadableText(f"it is {cause}")
    text = _decode(data).rstrip("\x1a")  # DOS programs end a file with Ctrl-Z.
    if (nul := text.find("\0")) >= 0:
        raise _binary_from(text.count("\n", 0, nul) + 1)
    if len(CONTROL.findall(text[:SAMPLE])) > max(2, len(text[:SAMPLE]) // 50):
        raise UnreadableText(BINARY)
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    # Files that were joined end to end have a mark at the start of each part.
    text = text.lstrip("\ufeff").replace("\n\ufeff", "\n")
    if (pile := piled_accents(text)) is not None:
        line = text.count("\n", 0, pile) + 1
        raise UnreadableText(f"a letter in line {line} has more than {MOST_ACCENTS} accents")
    return unicodedata.normalize("NFC", text)


def piled_accents(text: str) -> int | None:
    """Where a letter has too many. Normalising sorts them, in a time that grows with their number squared."""
    if text.isascii():
        return None
    signs = set(text)
    accents = "".join(sign for sign in signs if unicodedata.combining(unicodedata.normalize("NFD", sign)[0]))
    # Spelling drops the invisible signs, which joins the runs between them.
    unseen = "".join(sign for sign in signs if unicodedata.category(sign) == "Cf") or "\u200b"
    pile = accents and re.search(f"[{accents}](?:[{unseen}]*+[{accents}]){{{MOST_ACCENTS}}}", text)
    return pile.start() if pile else None


def _decode(data: bytes) -> str:
    for mark, encoding in BYTE_ORDER_MARKS.items():
        if data.startswith(mark):
            return _decode_as(encoding, data[len(mark) :])
    if b"\0" in data:
        return _decode_as(_wide_encoding(data), data)
    try:
        return data.decode()
    except UnicodeDecodeError:
        if not MAYBE_UTF_8.search(data):
            return _decode_line(data)
    # Line by line, so that one line added in another editor does not garble the rest.
    text = io.StringIO()
    text.writelines(_decode_line(line[0]) for line in LINE.finditer(data))
    return text.getvalue()


def _decode_as(encoding: str, data: bytes) -> str:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(encoding).count("\n") + 1
        raise UnreadableText(f"it begins as {encoding}, but is damaged or cut off in line {line}") from None


def _decode_line(line: bytes) -> str:
    try:
        return line.decode()
    except UnicodeDecodeError:
        return codecs.charmap_decode(line, "strict", WINDOWS_1252)[0]


def _binary_from(line: int) -> UnreadableText:
    return UnreadableText(f"{BINARY}: there is a NUL in line {line}")


def _wide_encoding(data: bytes) -> str:
    """Without a mark, the right encoding is the one under which the sample has most ASCII characters."""
    sample = data[:SAMPLE]
    readings = {encoding: sample.decode(encoding, "replace") for encoding in BYTE_ORDER_MARKS.values()}
    # Plain text with a stray NUL loses its line ends when it is read two bytes at a time.
    fewest_lines = sample.count(b"\n") // 2
    plausible = [
        encoding
        for encoding, text in readings.items()
        if _looks_like_writing(text) and text.count("\n") >= fewest_lines
    ]
    if not plausible:
        raise _binary_from(data.count(b"\n", 0, data.index(0)) + 1)
    return max(plausible, key=lambda encoding: len(readings[encoding].encode("ascii", "ignore")))


def _looks_like_writing(text: str) -> bool:
    """Any bytes read as UTF-16 give mostly ideographs, while the alphabets lie below U+2000."""
    alphabetic = sum(character < "\u2000" for character in text)
    return 2 * alphabetic > len(text) and not CONTROL.search(text.rstrip("\x1a"))
