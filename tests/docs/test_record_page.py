"""The deal and the signatures, worked out as docs/record.md tells them, are those that games get."""

import hmac
import json
import re
import struct
from base64 import b64decode
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import msgspec
import pytest

from events import ed25519
from events.chain import Head, chain
from events.cosignatures import WitnessKey
from events.game import GameEvent
from games.actions import PlaceAction, read_move
from games.commands import Join
from games.deal import Dice
from games.evolve import fold
from games.seats import create
from tests.support.api import fold_json
from tests.support.positions import NOW, creation, decided
from tests.support.records import hashed, verdict_on
from tests.support.signing import Key

DOCS = Path(__file__).parents[2] / "docs"
PAGE = (DOCS / "record.md").read_text()


@dataclass
class Run:
    secret: bytes
    entropy: bytes
    label: str

    def __post_init__(self):
        self.numbers = (number for c in count() for number in struct.unpack(">8I", self.block(c)))

    def block(self, c):
        return hmac.digest(self.secret, self.entropy + self.label.encode() + b"\0" + c.to_bytes(4), "sha256")

    def below(self, n):
        return next(x for x in self.numbers if x < 2**32 - 2**32 % n) % n


def dealt(secret, entropy):
    events = create(creation(secret=secret.hex()), NOW)
    for seat in (0, 1):
        events += decided(fold(events), Join(f"p{seat}", entropy[32 * seat : 32 * seat + 32].hex()))
    return events


EXAMPLE = bytes(range(32)), b"\x11" * 32 + b"\x22" * 32


@pytest.mark.parametrize("inputs", [EXAMPLE, (b"\xff" * 32, bytes(64)), (bytes(32), bytes(range(64)))])
def test_the_steps_give_the_first_seat_the_layout_and_the_draws(inputs):
    created, _, _, started, *draws, _ = dealt(*inputs)
    assert started.first == Run(*inputs, "first").below(2)

    run, layout, columns = Run(*inputs, "layout"), {}, "ABCDEFGHIJKLMNOP"
    for row in range(8):
        for column in range(8):
            down, right = divmod(run.below(4), 2)
            layout[f"{columns[2 * column + right]}{2 * row + down + 1}"] = ["letter3", "word2"][
                (row + column) % 2
            ]
    squares = [f"{column}{row}" for row in range(1, 17) for column in columns]
    plain = [square for square in squares if square not in [*layout, "H8", "I8", "H9", "I9"]]
    layout |= {plain.pop(run.below(len(plain))): "flame" for _ in range(2)}
    assert started.opened.bonuses == layout

    pool = sorted(kind.id for kind in created.tiles for _ in range(kind.count))
    for number, draw in enumerate(draws):
        run = Run(*inputs, f"draw {number}")
        assert list(draw.opened.tiles) == [pool.pop(run.below(len(pool))) for _ in range(7)]


def test_numbers_that_would_bias_the_deal_are_dropped():
    secret, entropy = EXAMPLE
    dice, run, bound = Dice(secret.hex(), [entropy.hex()], "first"), Run(*EXAMPLE, "first"), 2**31 + 1
    assert dice.below(bound) == 0x0A2A0F83  # The block's first number, 0x9d38e283, is too high.
    assert [dice.below(bound) for _ in range(30)] == [run.below(bound) for _ in range(31)][1:]


def test_the_worked_example_is_what_a_game_stores():
    for label in ("first", "layout", "draw 0"):
        assert f"| `{label}` | `{Run(*EXAMPLE, label).block(0).hex()}` |" in PAGE
    events = dealt(*EXAMPLE)
    fifth = chain(Head("example"), events, NOW, EXAMPLE[0].hex())[0][4]
    assert f"{fifth.opened.decode()}\n{msgspec.json.decode(fifth.body)['seal']}\n" in PAGE
    assert events[5].opened.tiles == tuple("JMOAKOL")
    assert {square for square, bonus in events[3].opened.bonuses.items() if bonus == "flame"} == {"E6", "A16"}


@pytest.mark.parametrize("kind", GameEvent.__args__)
def test_every_field_of_every_event_is_on_the_page(kind):
    row = re.search(rf"^\| [^|]*`{kind.__name__}`.*", PAGE, re.MULTILINE)[0]
    assert [field for field in kind.__struct_fields__ if f"`{field}`" not in row] in ([], ["opened"])


def test_the_worked_signature_and_stamp_are_those_of_a_sound_record():
    record = json.loads((DOCS / "vectors/signed.record.json").read_text())
    form, lines, body = re.findall(
        r"```\w*\n(.*?)```", PAGE.partition("### A worked signature")[2], re.DOTALL
    )[:3]
    seen = {"id": "game1", "seq": 7, "head": hashed(record["events"][6]["event"])}
    assert lines == f"vortejo action 1\ngame1\np1\n7\n{seen['head']}\n{hashed(json.loads(form))}\n"
    signed, placed = json.loads(body)["signed"], record["events"][7]["event"]["data"]
    assert signed == Key(b"\2" * 32).signed(seen, "p1", json.loads(form))
    assert placed["signed"] == {**signed, "digest": hashed(json.loads(form))}
    read = read_move(fold_json(record["events"][:7]), 1, msgspec.json.decode(body, type=PlaceAction))
    assert json.loads(msgspec.json.encode(read.tiles)) == placed["tiles"]

    assert record["stamps"][0]["stamp"] in PAGE
    verdict = verdict_on(record, witnesses=[WitnessKey.parse(re.search(r"`(witness\S+\+\S+)`", PAGE)[1])])
    assert (verdict.sound, verdict.witnessed[0].seq, verdict.stamps[0].seconds_before_deadline) == (
        True,
        15,
        600,
    )


def test_the_published_vectors():
    """Their verdicts are libsodium's."""
    vectors = json.loads((DOCS / "vectors/signatures.json").read_text())
    assert {vector["valid"] for vector in vectors} == {True, False}
    for vector in vectors:
        given = bytes.fromhex(vector["key"]), vector["text"].encode(), b64decode(vector["signature"])
        assert ed25519.is_valid(*given) == vector["valid"], vector["case"]
