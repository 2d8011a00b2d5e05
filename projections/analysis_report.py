"""What the analysis of a finished game says. A server imports this without loading the move search."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from dictionaries.dictionary import Dictionary
from events.game import Bonuses, LaidTile, ScoredWord, Seat
from games.rulesets import rules_of
from games.state import Game
from projections.turns import worked


class BestPlay(Struct, frozen=True):
    tiles: tuple[LaidTile, ...]
    score: int  # by the true layout
    visible_score: int  # by the bonuses that the player could see
    at: str  # where the main word starts: 8H is across, H8 down
    word: str  # the main word; the tile's letter if it makes none
    words: tuple[ScoredWord, ...]
    unattested: tuple[str, ...] = ()  # those of its words that only a rule has made
    workings: tuple[str, ...] = ()  # the sum behind each of its words
    bonuses: Bonuses = {}  # those that it covers, hidden ones too
    full_rack: int = 0


class AnalysedTurn(Struct, frozen=True, kw_only=True):
    seq: int
    turn: int
    seat: Seat
    type: Literal["place", "swap", "pass"]
    rack: tuple[str, ...]  # ids in the game's tile set
    score: int
    visible_score: int
    missed: int
    visible_missed: int
    best: list[BestPlay]  # best first, by the true layout
    best_visible: list[BestPlay]  # best first, by what the player could see


class AnalysedSeat(Struct, frozen=True, kw_only=True):
    seat: Seat
    turns: int
    top_plays: int  # turns in which nothing that the player could see scored more
    score: int  # before any adjustment at the end
    missed: int
    share: float  # of the best score, from 0 to 1; 1 if there was nothing to score
    visible_share: float


class Analysis(Struct, frozen=True):
    turns: list[AnalysedTurn]
    seats: list[AnalysedSeat]


def with_working(play: BestPlay, before: Game, seat: Seat) -> BestPlay:
    """Its own words are all the dictionary that scoring it again needs."""
    words = {each.word.lower() for each in play.words}
    shown = worked(before, rules_of(before).place(before, seat, play.tiles, before.layout, words))
    workings = tuple(word.working for word in shown.words)
    return replace(play, workings=workings, bonuses=shown.bonuses, full_rack=shown.full_rack)


def unattested_in(words: Iterable[ScoredWord], dictionary: Dictionary) -> tuple[str, ...]:
    return tuple(each.word for each in words if not dictionary.is_attested(each.word.lower()))
