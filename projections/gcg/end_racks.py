"""Finds the racks that a record's ending fails to count, or counts too often."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct

from dictionaries.tiles import BLANK
from games.crossword.classic import CLASSIC
from games.state import Laid
from projections.gcg.terms import Terms
from projections.gcg.transcript import RACK_KEYWORDS, Event, Transcript

STALL = 6  # turns in a row that leave no tile on the board


class Miscount(Struct, frozen=True):
    said: str
    changes: Mapping[int, int] | None  # by player: what would put the totals right, if the record tells


class Turn(Struct, frozen=True):
    event: Event
    laid: int  # 0 for a play that was withdrawn


class EndRacks:
    """What each player holds where a record stops."""

    def __init__(self, transcript: Transcript, terms: Terms, board: Laid, turns: Sequence[Turn]) -> None:
        self._transcript = transcript
        self._terms = terms
        self._turns = turns
        self._values = {kind.id: kind.value for kind in terms.tiles}
        self._unseen = Counter({kind.id: kind.count for kind in terms.tiles})
        self._unseen.subtract(BLANK if tile.blank else tile.letter for tile in board.values())
        self._sizes = _rack_sizes(terms, turns)
        self._lines = [event for event in transcript.events if event.kind in ("gain", "loss")]

    @property
    def out(self) -> int | None:
        """The player who went out."""
        gainers = (event.player for event in self._lines if event.kind == "gain")
        return next(gainers, self._sizes.index(0) if 0 in self._sizes else None)

    def miscounts(self, names: Sequence[str]) -> Iterator[Miscount]:
        if (out := self.out) is not None:
            yield from self._after_going_out(out, names)
        elif self._lines or self._is_stalled:
            for player, name in enumerate(names):
                yield from self._after_passes(player, name)

    @property
    def _is_stalled(self) -> bool:
        last = self._turns[-STALL:]
        return self._terms.rules is CLASSIC and len(last) == STALL and not any(turn.laid for turn in last)

    def _after_going_out(self, out: int, names: Sequence[str]) -> Iterator[Miscount]:
        """By either custom, the other's rack moves the spread by twice its value."""
        other = 1 - out
        rack = self._lines[0].tiles.upper() if self._lines else self._rack(other)
        value = self._value(rack)
        gained, lost = self._points(out), -self._points(other)
        if not value or gained + lost == 2 * value:
            return
        if gained % value or lost % value or min(gained, lost) < 0:
            return  # Wrong points are a fault of their line, and no custom tells what other lines mean.
        if gained + lost > 2 * value:
            wrong = f"was counted {(gained + lost) // value} times, where either custom counts it twice"
        elif gained:
            wrong = "was not deducted"
        elif lost:
            wrong = f"was not added to {names[out]}'s score"
        else:
            wrong = f"was not counted when {names[out]} went out"
        changes = {out: value - gained, other: lost - value}
        yield Miscount(f"{names[other]}'s rack {rack} ({value}) {wrong}.", changes)

    def _after_passes(self, player: int, name: str) -> Iterator[Miscount]:
        lines = [event for event in self._lines if event.player == player]
        rack = lines[0].tiles.upper() if lines else self._rack(player)
        value = self._value(rack)
        if value is None and not lines:
            yield Miscount(f"{name}'s rack was not deducted, and the record does not give it.", None)
        elif value and len(lines) != 1:
            wrong = f"was deducted {len(lines)} times" if lines else "was not deducted"
            yield Miscount(
                f"{name}'s rack {rack} ({value}) {wrong}.", {player: -value - self._points(player)}
            )

    def _points(self, player: int) -> int:
        return sum(event.points for event in self._lines if event.player == player)

    def _value(self, rack: str) -> int | None:
        known = rack and all(sign in self._values for sign in rack)
        return sum(self._values[sign] for sign in rack) if known else None

    def _rack(self, player: int) -> str:
        """Empty if the record shows only a part of it. Once the pool is empty, the other rack tells."""
        rest = self._unseen - Counter(self._shown(1 - player))
        by_elimination = "".join(sorted(rest.elements())) if rest.total() == self._sizes[player] else ""
        return self._shown(player) or by_elimination

    def _shown(self, player: int) -> str:
        """A whole rack that the record gives, with no draw after it."""
        racks = [event.tiles for event in self._lines if event.player == player and event.kind == "loss"]
        racks += [each.text for each in self._transcript.pragmas if each.keyword == RACK_KEYWORDS[player]]
        for turn in reversed(self._turns):
            if turn.event.player == player:
                if turn.laid or turn.event.kind == "swap":
                    break
                racks.append(turn.event.rack)
        return next((rack.upper() for rack in racks if len(rack) == self._sizes[player]), "")


def _rack_sizes(terms: Terms, turns: Sequence[Turn]) -> list[int]:
    """Counted from the pool, since a record's racks are often partial."""
    sizes = [terms.rules.profile.rack] * 2
    pool = max(0, sum(kind.count for kind in terms.tiles) - sum(sizes))
    for turn in turns:
        drawn = min(turn.laid, pool)
        pool -= drawn
        sizes[turn.event.player] = max(0, sizes[turn.event.player] - turn.laid + drawn)
    return sizes
