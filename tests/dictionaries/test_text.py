import bz2
import codecs
import gzip
import lzma
import random
import unicodedata

import pytest

from dictionaries.text import UnreadableText, decode_text

WIDE = ["utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]


@pytest.mark.parametrize("text", ["ĉevalo\nŝafo\n", "слово\nдело\n", "Ā\n", "ab"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", *WIDE])
def test_unicode_is_read_with_or_without_a_mark(text, mark, encoding):
    assert decode_text((mark + text).encode(encoding)) == text


@pytest.mark.parametrize(
    ("data", "text"),
    [
        (b"", ""),
        (b"caf\xe9 \x93c\x9cur\x94", "café “cœur”"),
        (b"a\r\nb\rc\nd\r\r\ne\x1a", "a\nb\nc\nd\ne"),
        ("ĉu\n".encode() + b"caf\xe9\n", "ĉu\ncafé\n"),
        (codecs.BOM_UTF8 + b"one\n" + codecs.BOM_UTF8 + b"two\n", "one\ntwo\n"),
        (unicodedata.normalize("NFD", "ĉaŭ").encode(), "\u0109a\u016d"),
        (b"BZh is not a word", "BZh is not a word"),
    ],
)
def test_saved_forms(data, text):
    assert decode_text(data) == text


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (gzip.compress(b"word"), "gzip"),
        (bz2.compress(b"word"), "bzip2"),
        (lzma.compress(b"word"), "xz"),
        (b"PK\x03\x04\x14\x00", "spreadsheet"),
        (b"%PDF-1.7", "PDF"),
        (b"{\\rtf1\\ansi word}", "RTF"),
        (bytes(100), "binary"),
        (("one\na" + "\u0301\u0323" * 16).encode(), "line 2 has more than 30 accents"),
        (("a" + "\u0301\u200b" * 31).encode(), "line 1 has more than 30 accents"),
        (("\u0f40" + "\u0f73" * 31).encode(), "line 1 has more than 30 accents"),
        (b"one\ntwo\0\nthree\n", "binary data, not text: there is a NUL in line 2"),
        (random.Random(1).randbytes(5000), "binary"),
        (bytes(range(1, 256)), "binary"),
        ("one\ntwo".encode("utf-16")[:-1], "UTF-16-LE, but is damaged or cut off in line 2"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_text_is_named(data, cause):
    with pytest.raises(UnreadableText, match=cause):
        decode_text(data)


def test_a_table_with_a_stray_nul_is_not_taken_for_utf_16():
    with pytest.raises(UnreadableText, match="NUL in line 1"):
        decode_text(b"A\ta\t1\t9\t1\t\0\n" + b"C\tc\t3\t2\t0\n" * 8)
