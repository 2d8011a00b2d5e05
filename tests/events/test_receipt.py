import pytest

from events.notes import MalformedNote
from events.receipt import Receipt, receipt_text

HASH = "9f" * 32
TEXT = f"vortejo receipt 1\nexample.org/words\nk3v9q2m7x1\n12\n{HASH}\n"


def test_a_receipt_is_five_lines():
    fields = ("example.org/words", "k3v9q2m7x1", 12, HASH)
    assert receipt_text(*fields) == str(Receipt(*fields)) == TEXT
    assert Receipt.parse(TEXT) == Receipt(*fields)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("receipt 1", "receipt 2"),
        ("k3v9q2m7x1", ""),
        *[("12", seq) for seq in ["012", "0", "-1", "١٢", "9" * 19]],
        (HASH, HASH.upper()),
        (HASH + "\n", HASH),
        (HASH, HASH + "\n"),
    ],
)
def test_a_receipt_has_only_one_spelling(old, new):
    with pytest.raises(MalformedNote):
        Receipt.parse(TEXT.replace(old, new))
