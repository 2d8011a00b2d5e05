"""The keys and lines here were made by sigsum-go (commit 192b553), from the seed 00 01 … 1f."""

from base64 import b64decode

import pytest

from events.cosignatures import Cosigner, WitnessKey, stamp_text
from events.notes import BadSignature, MalformedKey, Note, Signer, Verifier, signature_line

NAME = "witness.example.org/w1"
KEY = f"{NAME}+cfcd1a67+BAOhB7/zzhC+HXDdGOdLwJln5NYwm6UNXx3chmQSVTG4"
TEXT = "example.org/log\n7\nSBNJTRN+FjG7owHVrKtue7eqdM4RhdRWVl71HXN2d7I=\n"
AT_TEN, EARLIER, AT_ZERO, IN_YEAR_10000 = (
    f"— {NAME} z80aZwAAA{rest}==\n"
    for rest in (
        "ABppA4gmY8eL9b9NSZoYjrzS/DUTWVAcu5B7dOgSVgOvBgOmqjp16PvAyv9+tUc5KOeHY2Ml/KNKsrUzl62fbrLrDZDBA",
        "ABppA283rsA9ejmJvlMfGYOOEkzVJuDYOojXtFBH8a8wSeUhAGCvVf1P0LXWyaVHVTUyI28OiaOAaRNYWo4/Kqzad4YDQ",
        "AAAAAAArgnjo3ChAkLXqqo0UpfEBkqHKKk5/FN33VHJLAje1pJLtTFftc2rffYdheIU7mevUmbFmH1ZvGkAFpPnBAB/Bg",
        "Dr/9EGAU4lG2+xcHXy77f1TpqYQ+7ppsFngx9A7ZubD3+bZgtimmSDrx8BrPJDaGP7Q8lqY1WRd2zfPWqnsrXgrvf6ICA",
    )
)
SEED = bytes(range(32))
VALUE = b64decode(AT_TEN.split()[2])


def cosigned_at(lines, text=TEXT):
    return WitnessKey.parse(KEY).cosigned_at(Note.parse(f"{text}\n{lines}"))


def test_we_write_the_same_key_and_line_and_drop_the_milliseconds():
    cosigner = Cosigner.parse(Cosigner(NAME, SEED).private_text())
    assert str(cosigner.key) == KEY
    assert cosigner.line(TEXT, "2026-03-01T10:00:00.999Z") == AT_TEN


def test_the_earliest_time_is_read():
    assert cosigned_at(AT_TEN) == "2026-03-01T10:00:00.000Z"
    assert cosigned_at(AT_TEN + EARLIER) == "2026-03-01T09:58:20.000Z"


def test_a_line_with_another_name_id_or_type_is_ignored():
    others = [
        signature_line("witness.example.org/w2", VALUE),
        signature_line(NAME, bytes(4) + VALUE[4:]),
        signature_line(NAME, Signer(NAME, SEED).signature(TEXT)),
    ]
    assert cosigned_at("".join(others)) is None
    assert cosigned_at("".join(others) + AT_TEN) == "2026-03-01T10:00:00.000Z"


@pytest.mark.parametrize(
    "value",
    [VALUE[:5], VALUE[:12], VALUE[:-1], VALUE + b"\0", VALUE[:11] + b"\0" + VALUE[12:], VALUE[:-1] + b"\0"],
)
def test_one_false_line_spoils_the_note(value):
    with pytest.raises(BadSignature, match="does not match"):
        cosigned_at(AT_TEN + signature_line(NAME, value))


@pytest.mark.parametrize("text", [TEXT.replace("\n7\n", "\n8\n"), TEXT + "an extension\n"])
def test_a_cosignature_covers_the_whole_text(text):
    with pytest.raises(BadSignature, match="does not match"):
        cosigned_at(AT_TEN, text)


@pytest.mark.parametrize("line", [AT_ZERO, IN_YEAR_10000])
def test_a_true_signature_needs_a_real_time(line):
    with pytest.raises(BadSignature, match="no real time"):
        cosigned_at(line)


def test_a_key_of_small_order_cosigns_nothing():
    neutral = b"\1" + bytes(31)
    key = WitnessKey(NAME, neutral)
    line = signature_line(NAME, key.id + VALUE[4:12] + neutral + bytes(32))
    with pytest.raises(BadSignature):
        key.cosigned_at(Note.parse(f"{TEXT}\n{line}"))


@pytest.mark.parametrize(
    ("read", "text", "cause"),
    [
        (WitnessKey.parse, str(Signer(NAME, SEED).verifier), "key of a server"),
        (WitnessKey.parse, Cosigner(NAME, SEED).private_text(), "private key"),
        (WitnessKey.parse, KEY.replace("w1", "w2"), "id does not match"),
        (Verifier.parse, KEY, "key of a witness"),
        (Cosigner.parse, Signer(NAME, SEED).private_text(), "key of a server"),
    ],
)
def test_a_key_of_the_wrong_kind_is_named_as_such(read, text, cause):
    with pytest.raises(MalformedKey, match=cause):
        read(text)


def test_a_stamp_has_two_lines_and_so_cannot_pass_for_a_checkpoint():
    assert stamp_text("ab" * 32) == "vortejo stamp 1\nsha256:" + "ab" * 32 + "\n"
