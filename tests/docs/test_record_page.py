"""The deal as docs/record.md tells it, worked with the standard library alone, is the deal that games get."""

import hmac
import re
import struct
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import msgspec
import pytest

from events.chain import Head, chain
from events.game import GameEvent
from games.commands import Join
from games.deal import Dice
from games.evolve import fold
from games.seats import create
from tests.support.positions import NOW, creation, decided

PAGE = (Path(__file__).parents[2] / "docs/record.md").read_text()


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
