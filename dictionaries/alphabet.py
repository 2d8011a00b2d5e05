"""Turns whatever a player types into the letters of an alphabet."""

import re
import unicodedata
from functools import lru_cache
from itertools import islice, product

import msgspec

Alphabet = tuple[str, ...]
"""Upper-case NFC letters, one code point each, in the language's order."""

_HATTED = {"C": "Ĉ", "G": "Ĝ", "H": "Ĥ", "J": "Ĵ", "S": "Ŝ"}
_MOST_READINGS = 32


class UnknownLetter(ValueError):
    """Something was typed that the alphabet has no one letter for."""

    def __init__(self, letter: str, readings: tuple[str, ...] = ()) -> None:
        super().__init__(letter, readings)
        self.letter = letter
        self.readings = readings  # of an accent that two letters could take

    def __str__(self) -> str:
        if self.readings:
            return f"The {self.letter} could make {' or '.join(self.readings)}: type the accented letter."
        return f"{_describe(self.letter)} is not a letter of this alphabet."


def spell(typed: str, alphabet: Alphabet) -> str:
    """Return the upper-case letters that `typed` stands for. An accent is never dropped."""
    keyboard = _keyboard(alphabet)
    if not typed.strip(keyboard.both_cases):
        return typed.translate(keyboard.capitals)
    visible = "".join(sign for sign in typed if unicodedata.category(sign) != "Cf")
    signs = unicodedata.normalize("NFC", visible.strip()).translate(keyboard.capitals)
    letters = "".join(sign if len(sign.upper()) > 1 else sign.upper() for sign in signs)
    for stand_in, letter in keyboard.stand_ins:
        letters = letters.replace(stand_in, letter)
    if "^" in letters:
        letters = _place_carets(letters, keyboard.accented)
    for letter in letters:
        if letter not in alphabet:
            raise UnknownLetter(letter)
    return letters


def other_readings(letters: str, alphabet: Alphabet) -> list[str]:
    """List what `letters` may mean in the h-system, the reading with the most accents first.

    Each pair is read both ways, since FLUGHAVENACHO means FLUGHAVENAĈO.
    """
    pairs = _keyboard(alphabet).h_system
    if not pairs:
        return []
    pieces = re.split(f"({'|'.join(pairs)})", letters)
    choices = [(pairs[piece], piece) if piece in pairs else (piece,) for piece in pieces]
    readings = map("".join, islice(product(*choices), _MOST_READINGS))
    return [reading for reading in readings if reading != letters]


def other_reading(letters: str, alphabet: Alphabet) -> str | None:
    """Return `letters` read wholly in the h-system, or None if that changes nothing."""
    return next(iter(other_readings(letters, alphabet)), None)


class _Keyboard(msgspec.Struct, frozen=True):
    """The ways of typing that an alphabet leaves unambiguous."""

    both_cases: str
    capitals: dict[int, str]
    accented: dict[str, str]
    stand_ins: list[tuple[str, str]]
    h_system: dict[str, str]


@lru_cache(maxsize=64)
def _keyboard(alphabet: Alphabet) -> _Keyboard:
    capitals = {small: letter for letter in alphabet if len(small := letter.lower()) == 1}
    accented = {plain: letter for plain, letter in _HATTED.items() if letter in alphabet}
    h_system = {plain + "H": letter for plain, letter in accented.items()}
    stand_ins = []
    if "Ŭ" in alphabet:
        accented["U"] = "Ŭ"
        h_system |= {"AU": "AŬ", "EU": "EŬ"}
        stand_ins += [(sign, "Ŭ") for sign in "WÙǓ" if sign not in alphabet]
    if "X" not in alphabet:
        stand_ins += [(plain + "X", letter) for plain, letter in accented.items()]
    both_cases = "".join(alphabet) + "".join(capitals)
    return _Keyboard(both_cases, str.maketrans(capitals), accented, stand_ins, h_system)


def _place_carets(letters: str, accented: dict[str, str]) -> str:
    """Join each ^ to a neighbour. Where both would take it, the word's other carets show the habit."""
    sides = {at: _sides(letters, at, accented) for at, sign in enumerate(letters) if sign == "^"}
    habit = {found[0] for found in sides.values() if len(found) == 1}
    signs = list(letters)
    for at, found in sides.items():
        if not found:
            raise UnknownLetter("^")
        if len(found) == 2 and len(habit) != 1:
            raise UnknownLetter("^", (accented[letters[at - 1]], accented[letters[at + 1]]))
        target = at + (found[0] if len(found) == 1 else min(habit))
        if signs[target] not in accented:
            raise UnknownLetter("^")
        signs[target], signs[at] = accented[signs[target]], ""
    return "".join(signs)


def _sides(letters: str, at: int, accented: dict[str, str]) -> list[int]:
    """Say which neighbours of a caret could take it: -1 for the one before, 1 for the one after."""
    sides = [side for side in (-1, 1) if 0 <= at + side < len(letters) and letters[at + side] in accented]
    if len(sides) < 2 or "U" not in (letters[at - 1], letters[at + 1]):
        return sides
    # Ŭ follows A or E: AU^SKULTI has one, BU^SO and S^UO have none.
    return [1] if letters[at - 1] == "U" and not letters.endswith(("AU", "EU"), 0, at) else [-1]


def _describe(sign: str) -> str:
    """Name a sign so that it can be seen, and is harmless in a terminal."""
    if sign == " ":
        return "A space"
    if sign.isprintable() and not unicodedata.combining(sign):
        return sign if sign.isalpha() else f"“{sign}”"
    return f"U+{ord(sign):04X}"
