"""Scores a GCG record again with the scorer of live games, and checks its sums."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import assert_never

from msgspec import Struct

from dictionaries.rows import excerpt
from dictionaries.tiles import TileSet
from events.game import Seat, TilesPlaced
from games.crossword.scoring import show_sum
from games.ending import rank, winners_by
from games.refusals import Refusal
from games.state import Laid, with_tiles
from projections.gcg.end_racks import EndRacks, Turn
from projections.gcg.report import Difference, Report, Standing, Working, shown_names
from projections.gcg.terms import REMEDY, Result, Terms, parse_result, parse_terms
from projections.gcg.transcript import BadGcg, Event, Finding, Transcript
from projections.gcg.words import read_play

FEWEST_TO_SUSPECT = 4  # differences, before the tiles or the board are suspected

_NOT_BY_SCORE = ("surrender", "timeout")


def rescore(transcript: Transcript, tiles: TileSet | None = None) -> Report:
    """No word is looked up: a record rightly holds phonies, and its lexicon is seldom ours."""
    terms = parse_terms(transcript.pragmas, tiles)
    players = [Standing(player.nickname, player.name) for player in transcript.players]
    report = Report(ruleset=terms.rules.profile.name, players=players, remarks=list(transcript.remarks))
    table = _Table(terms, report)
    for event in transcript.events:
        table.require_known_letters(event)
    for event in transcript.events:
        table.apply(event)
    if len(report.differences) >= max(FEWEST_TO_SUSPECT, report.plays / 3):
        report.remarks.append(
            Finding(None, f"So many plays differ that the tiles or the board may. {REMEDY}.")
        )
    racks = table.end_racks(transcript)
    report.result = _result(transcript, report, went_out=racks.out is not None)
    if report.result is None or report.result.reason not in _NOT_BY_SCORE:
        report.remarks += _on_miscounts(racks, report)
    return report


class _LastPlay(Struct, frozen=True):
    event: Event
    computed: int
    board_before: Laid


class _Table:
    """The board and the score sheet, as the lines go by."""

    def __init__(self, terms: Terms, report: Report) -> None:
        self._terms = terms
        self._kinds = {kind.id: kind for kind in terms.tiles}
        self._report = report
        self._board: Laid = {}
        self._last: _LastPlay | None = None
        self._turns: list[Turn] = []

    def end_racks(self, transcript: Transcript) -> EndRacks:
        return EndRacks(transcript, self._terms, self._board, self._turns)

    def require_known_letters(self, event: Event) -> None:
        for sign in event.rack + event.tiles:
            if sign.isupper() and not sign.isascii() and sign not in self._kinds:
                why = f"the tile set has no {sign}, so this game used another language's tiles. {REMEDY}"
                raise BadGcg(why, event.line)

    def apply(self, event: Event) -> None:
        recorded = computed = event.points
        match event.kind:
            case "play":
                computed = self._play(event)
            case "withdrawal":
                recorded, computed = self._withdraw(event)
            case "swap" | "pass":
                self._last, computed = None, 0
                self._turns.append(Turn(event, 0))
                if recorded:
                    self._fault(event, f"A {event.kind} scores 0, not {recorded}.")
            case "gain" | "loss":
                computed = self._rack_points(event)
            case "challenge" | "time":
                pass  # The board says nothing of these, so they count as recorded.
            case _:
                assert_never(event.kind)
        player = self._report.players[event.player]
        total = player.recorded + recorded
        if event.total not in (None, total):
            self._fault(event, f"The total is {event.total}, but {player.recorded} {recorded:+} is {total}.")
        # The next total is checked against this one, so that one slip is reported once.
        player.recorded = total if event.total is None else event.total
        player.computed += computed

    def _play(self, event: Event) -> int:
        terms, before = self._terms, self._board
        tiles = read_play(event, before, terms, self._kinds)
        self._board = with_tiles(before, tiles)
        self._turns.append(Turn(event, len(tiles)))
        self._report.plays += 1
        computed = event.points
        try:
            placed = terms.rules.score(before, Seat(0), tiles, terms.layout, self._kinds, terms.options)
        except Refusal as refusal:
            self._fault(event, f"{excerpt(event.tiles)} cannot be scored. {refusal}")
        else:
            computed = placed.score
            self._compare(event, placed)
        self._last = _LastPlay(event, computed, before)
        return computed

    def _compare(self, event: Event, placed: TilesPlaced) -> None:
        report, rules = self._report, self._terms.rules
        if placed.score != event.points:
            sums = []
            for word in placed.words:
                run = rules.line(self._terms.options, word.direction).run_through(word.square, self._board)
                working = show_sum(run, self._board, placed.bonuses, self._kinds)
                sums.append(f"{word.word}: {working} = {word.score}")
            if placed.full_rack:
                sums.append(f"All {len(placed.tiles)} tiles: {placed.full_rack}")
            report.differences.append(Difference(event.line, event.points, placed.score))
            report.workings.append(Working(event.line, f"{event.square} {event.tiles}", sums))
        lacking = "".join((Counter(placed.used) - Counter(event.rack.upper())).elements())
        if lacking and len(event.rack) == rules.profile.rack:
            report.remarks.append(Finding(event.line, f"The rack {excerpt(event.rack)} lacks {lacking}."))

    def _withdraw(self, event: Event) -> tuple[int, int]:
        """What it takes back as recorded, and as computed."""
        last, self._last = self._last, None
        if last is None or last.event.player != event.player:
            raise BadGcg("“--” withdraws a play, but this player has not just made one", event.line)
        self._board, scored = last.board_before, last.event.points
        self._turns[-1] = Turn(last.event, 0)
        if event.points == 0 != scored:
            remark = f"The withdrawal of {scored} is written as 0, or with no score."
            self._report.remarks.append(Finding(event.line, remark))
            return -scored, -last.computed
        if event.points != -scored:
            self._fault(event, f"The withdrawal is {event.points:+}, but the play scored {scored}.")
        return event.points, -last.computed

    def _rack_points(self, event: Event) -> int:
        """By one custom the player who went out gains the other's rack, and by another twice that."""
        left = event.tiles.upper()
        if not left or not all(sign in self._kinds for sign in left):
            self._report.remarks.append(Finding(event.line, "The tiles that were left are not given."))
            return event.points
        value = sum(self._kinds[sign].value for sign in left)
        right = (value, 2 * value) if event.kind == "gain" else (-value,)
        if event.points in right:
            return event.points
        choices = " or ".join(f"{points:+}" for points in right)
        self._fault(event, f"The tiles {excerpt(event.tiles)} give {choices}, not {event.points:+}.")
        return min(right, key=lambda points: abs(points - event.points))

    def _fault(self, event: Event, message: str) -> None:
        self._report.faults.append(Finding(event.line, message))


def _leaders(totals: Sequence[int]) -> tuple[int, ...]:
    return tuple(seat + 1 for seat in winners_by(rank(totals)))


def _on_miscounts(racks: EndRacks, report: Report) -> Iterator[Finding]:
    """One remark, since it takes both racks to tell who won."""
    names = shown_names(report)
    if not (miscounts := list(racks.miscounts(names))):
        return
    said = [miscount.said for miscount in miscounts]
    recorded = [player.recorded for player in report.players]
    changes = [miscount.changes for miscount in miscounts if miscount.changes]
    right = [total + sum(each.get(player, 0) for each in changes) for player, total in enumerate(recorded)]
    scores = f"{names[0]} {right[0]} and {names[1]} {right[1]}"
    if len(changes) < len(miscounts):
        said.append("So the totals are not final, and may not show the winner.")
    elif _leaders(right) != _leaders(recorded):
        said.append(f"This changes the winner: the scores should be {scores}.")
    else:
        said.append(f"The scores should be {scores}.")
    yield Finding(None, " ".join(said))


def _result(transcript: Transcript, report: Report, *, went_out: bool) -> Result | None:
    """The result that the record states, or else the one that its last lines and totals imply."""
    leaders = _leaders([player.recorded for player in report.players])
    if stated := parse_result(transcript.pragmas):
        by_score = stated.reason not in _NOT_BY_SCORE and stated.ruling in (None, "stands")
        if by_score and stated.winners != leaders:
            report.faults.append(Finding(None, "The stated winners are not those with the highest total."))
        return stated
    if any(event.kind in ("gain", "loss") for event in transcript.events):
        return Result("out" if went_out else "passes", leaders)
    return None
