"""Reads a line that a player typed."""

import re
from typing import Literal, TypeAlias, cast, get_args

from msgspec import Struct

from dictionaries.alphabet import Alphabet, UnknownLetter, spell
from dictionaries.tiles import BLANK
from games.ruleset import Profile
from service.terminal.durations import read_duration

Verb: TypeAlias = Literal["pass", "surrender", "cancel", "board", "help", "quit"]

_SQUARE = re.compile(r"[a-z][0-9]+|[0-9]+[a-z]", re.IGNORECASE)
_OTHER_WORDS = {"resign": "surrender", "exit": "quit", "q": "quit", "?": "help", "exchange": "swap"}
_USAGE = {
    "try": "Give a square and a word to try: try 8H domo. To lay the word TRY, put its square first.",
    "swap": "Name the tiles to swap: swap ab? swaps A, B and a blank.",
    "word": "Give one word to look up: word domo.",
    "ask": "Give one word to ask for: ask kafkuketo.",
    "allow": "Give the word that your opponent has asked for: allow kafkuketo.",
    "decline": "Give the word that your opponent has asked for: decline kafkuketo.",
    "say": "Give the words that the other players are to read: say good game.",
    "give": "Say how much time to give, and to whom if there is a choice: give 2 days to Ana.",
}


class Lay(Struct, frozen=True):
    at: str
    word: str
    is_trial: bool = False


class Swap(Struct, frozen=True):
    letters: tuple[str, ...]


class LookUp(Struct, frozen=True):
    word: str


class AboutWord(Struct, frozen=True):
    verb: Literal["ask", "allow", "decline"]
    word: str  # in the game's capitals


class Give(Struct, frozen=True):
    seconds: int
    to: str | None  # a name as the game shows it


class Say(Struct, frozen=True):
    text: str


class NotUnderstood(ValueError):
    pass


def read_line(line: str, alphabet: Alphabet) -> Lay | Swap | LookUp | AboutWord | Give | Say | Verb:
    """A square is looked for first, since PASS and SWAP are words too."""
    words = line.split()
    if not "".join(words).isprintable():
        raise NotUnderstood("That line holds something that is not text.")
    first = words[0].lower() if words else "board"
    command = _OTHER_WORDS.get(first, first)
    # `give 2d` reads as the word GIVE from D2 too. Time cannot be taken back, and nor can a play.
    if command == "give" and _lay(words) and _is_duration(words[1]):
        raise NotUnderstood(f"To give time, put a space before its unit. To lay GIVE, type {words[1]} give.")
    # `try 8H` is likelier a trial without its word than the word TRY, which would be laid for good.
    if command != "try" and (lay := _lay(words)):
        return lay
    match command, words[1:]:
        case "try", rest if lay := _lay(rest):
            return Lay(lay.at, lay.word, is_trial=True)
        case "swap", [_, *_] as rest:
            return Swap(tuple(letter for part in rest for letter in _tiles(part, alphabet)))
        case "word", [word]:
            return LookUp(word)
        case (("ask" | "allow" | "decline") as about, [word]):
            return AboutWord(about, _tiles(word, alphabet))
        case "give", [_, *_] as rest:
            return _gift(rest)
        case "say", [_, *_] as rest:
            return Say(" ".join(rest))
        case verb, [] if verb in get_args(Verb):
            return cast(Verb, verb)
        case verb, _ if verb in _USAGE:
            raise NotUnderstood(_USAGE[verb])
    raise NotUnderstood("That is no move and no command. Type help to see them.")


def how_to_lay(profile: Profile) -> str:
    if profile.board.shape == "triangles":
        return "E5 t lays your T on E5, if both point the same way (◆ goes either way)."
    return "8H domo lays a word across from H8, and H8 domo down."


def help_lines(profile: Profile) -> list[str]:
    commands = [("try SQUARE WORD", "show the score without playing")]
    if profile.swap_minimum is not None:
        commands += [("swap LETTERS", "swap these tiles; ? is a blank"), ("pass", "pass your turn")]
    commands += [("word WORD", "look a word up")]
    if profile.board.shape == "squares":
        commands += [
            ("ask WORD", "ask for a word that the list lacks"),
            ("allow WORD", "let your opponent's word count; decline WORD says no"),
        ]
    commands += [
        ("give TIME", "add to an opponent's bank: give 10 min, or give 2 days to Ana"),
        ("say TEXT", "write to the other players"),
        ("board", "draw the board again"),
        ("surrender", "give the game up"),
        ("cancel", "withdraw a game of yours that has not started"),
        ("quit", "leave; the game and its clock go on"),
    ]
    lines = [how_to_lay(profile)]
    if profile.board.shape == "squares":
        lines.append("Spell the whole word, letters on the board included. A blank fills what you lack.")
    return lines + [f"  {typed:<17}{meaning}" for typed, meaning in commands]


def _lay(words: list[str]) -> Lay | None:
    if len(words) == 2:
        for at, word in (words, reversed(words)):
            if _SQUARE.fullmatch(at):
                return Lay(at, word)
    return None


def _gift(words: list[str]) -> Give:
    length, *name = re.split(" to ", " ".join(words), maxsplit=1, flags=re.IGNORECASE)
    if not _is_duration(length):
        raise NotUnderstood(_USAGE["give"])
    return Give(read_duration(length), name[0] if name else None)


def _is_duration(typed: str) -> bool:
    try:
        read_duration(typed)
    except ValueError:
        return False
    return True


def _tiles(typed: str, alphabet: Alphabet) -> str:
    try:
        return BLANK.join(spell(part, alphabet) if part else "" for part in typed.split(BLANK))
    except UnknownLetter as unknown:
        raise NotUnderstood(f"{unknown.letter} is not a letter of this game.") from None
