"""Reads and writes what GCG has no words for: the ruleset, options, bonuses, tile values and result."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import get_args

import msgspec
from msgspec import Struct

from dictionaries.rows import excerpt
from dictionaries.shipped import shipped
from dictionaries.tiles import TileKind, TileSet
from events.game import Bonus, Bonuses, EndReason, Outcome, Square
from games.crossword.classic import CLASSIC, LAYOUT
from games.crossword.rules import Crossword
from games.refusals import Refusal
from games.rulesets import ruleset
from projections.gcg.transcript import BadGcg, Pragma

MARK = "vortejo"
REMEDY = "Give the tiles' values with --tiles"

_OTHER_LEXICON = re.compile(r"(deutsch|disc|file|fise|fra|nsf|ods|osps|rd|slv)(?![a-z])", re.IGNORECASE)
_TILE = re.compile(r"(\S)=([0-9]{1,6})x([0-9]{1,6})")


class Terms(Struct, frozen=True):
    rules: Crossword
    options: Mapping[str, str]
    layout: Bonuses
    tiles: TileSet


class Result(Struct, frozen=True, forbid_unknown_fields=True):
    reason: EndReason
    winners: tuple[int, ...]  # 1 for #player1
    ruling: Outcome | None = None


def usual_terms() -> Terms:
    """What a GCG file means when it says nothing."""
    return Terms(CLASSIC, {}, LAYOUT, shipped(CLASSIC.profile.dictionary).tiles)


def print_terms(terms: Terms) -> Iterator[Pragma]:
    """As continuation lines, which other programs skip. Macondo would reject a pragma of our own."""
    if terms == usual_terms():
        return
    profile = terms.rules.profile
    yield _own("-", "ruleset", profile.name, str(profile.version))
    if terms.options:
        yield _own("-", "options", *(f"{name}={value}" for name, value in terms.options.items()))
    yield _own("-", "tiles", *(f"{kind.id}={kind.value}x{kind.count}" for kind in terms.tiles))
    for bonus in sorted(set(terms.layout.values())):
        squares = [square for square in terms.rules.grid.squares if terms.layout.get(square) == bonus]
        yield _own("-", bonus, *squares)


def parse_terms(pragmas: Sequence[Pragma], tiles: TileSet | None = None) -> Terms:
    """`tiles` takes the place of those that the file names or implies."""
    own, usual = _own_pragmas(pragmas), usual_terms()
    _require_usual(pragmas, any_tiles=bool(tiles) or "tiles" in own)
    rules = _rules(own["ruleset"]) if "ruleset" in own else usual.rules
    layout = {
        square: bonus for bonus in get_args(Bonus) if bonus in own for square in _squares(own[bonus], rules)
    }
    if rules is not usual.rules and not (layout and "tiles" in own):
        raise BadGcg("the lines that give this game's tiles and bonuses are missing", own["ruleset"].line)
    return Terms(
        rules,
        _options(own["options"], rules) if "options" in own else {},
        layout or usual.layout,
        tiles or (_tiles(own["tiles"]) if "tiles" in own else usual.tiles),
    )


def print_result(result: Result) -> Pragma:
    ruling = [f"ruling={result.ruling}"] if result.ruling else []
    winners = ",".join(map(str, result.winners))
    return _own("note", "result", f"reason={result.reason}", f"winners={winners}", *ruling)


def parse_result(pragmas: Sequence[Pragma]) -> Result | None:
    if not (pragma := _own_pragmas(pragmas).get("result")):
        return None
    fields = _pairs(pragma)
    if (winners := fields.get("winners")) not in ("", "1", "2", "1,2"):
        raise BadGcg("the result's winners are 1, 2, both (1,2) or none", pragma.line)
    try:
        return msgspec.convert({**fields, "winners": re.findall("[12]", winners)}, Result, strict=False)
    except msgspec.ValidationError as error:
        raise BadGcg(f"the result cannot be read: {excerpt(str(error), 80)}", pragma.line) from None


def _own(keyword: str, topic: str, *words: str) -> Pragma:
    return Pragma(keyword, " ".join([MARK, topic, *words]))


def _own_pragmas(pragmas: Sequence[Pragma]) -> dict[str, Pragma]:
    own = {}
    for pragma in pragmas:
        match pragma.keyword, pragma.text.split():
            case "-" | "note" | "description", [mark, topic, *words] if mark == MARK:
                own[topic] = Pragma(topic, " ".join(words), pragma.line)
    return own


def _require_usual(pragmas: Sequence[Pragma], *, any_tiles: bool) -> None:
    for pragma in pragmas:
        text, named = pragma.text.lower(), excerpt(pragma.text)
        match pragma.keyword:
            case "board-layout" | "game-type" if "super" in text:
                raise BadGcg(f"{named} is played on a larger board, which Vortejo lacks", pragma.line)
            case "tile-distribution" if text and not text.startswith("english") and not any_tiles:
                raise BadGcg(f"the tile set is {named}, not the English one. {REMEDY}", pragma.line)
            case "lexicon" if _OTHER_LEXICON.match(text) and not any_tiles:
                raise BadGcg(f"the lexicon {named} is not played with English tiles. {REMEDY}", pragma.line)


def _rules(pragma: Pragma) -> Crossword:
    if not (found := re.fullmatch(r"([\w-]{1,40}) ([0-9]{1,6})", pragma.text)):
        raise BadGcg(f"{excerpt(pragma.text)} is not a ruleset's name and version", pragma.line)
    try:
        rules = ruleset(found[1], int(found[2]))
    except Refusal as refusal:
        raise BadGcg(str(refusal).removesuffix("."), pragma.line) from None
    if not isinstance(rules, Crossword):
        raise BadGcg(f"{found[1]} is not a crossword game", pragma.line)
    return rules


def _pairs(pragma: Pragma) -> dict[str, str]:
    return {name: value for name, _, value in (word.partition("=") for word in pragma.text.split())}


def _options(pragma: Pragma, rules: Crossword) -> dict[str, str]:
    options = _pairs(pragma)
    for name, value in options.items():
        if value not in rules.profile.options.get(name, ()):
            raise BadGcg(f"{excerpt(f'{name}={value}')} is not an option of this ruleset", pragma.line)
    return options


def _squares(pragma: Pragma, rules: Crossword) -> Iterator[Square]:
    for word in pragma.text.split():
        if word not in rules.grid.position:
            raise BadGcg(f"{excerpt(word)} is not a square of the board", pragma.line)
        yield Square(word)


def _tiles(pragma: Pragma) -> TileSet:
    kinds = []
    for word in pragma.text.split():
        if not (found := _TILE.fullmatch(word)):
            raise BadGcg(f"{excerpt(word)} is not a tile, value and count, such as A=1x9", pragma.line)
        kinds.append(TileKind(found[1], found[1], int(found[2]), int(found[3])))
    return tuple(kinds)
