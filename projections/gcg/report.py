"""What came of scoring a GCG record again, for programs and for people."""

from collections.abc import Iterator

from msgspec import Struct

from projections.gcg.terms import Result
from projections.gcg.transcript import Finding


class Difference(Struct, frozen=True):
    line: int
    recorded: int
    computed: int


class Working(Struct, frozen=True):
    line: int
    play: str
    sums: list[str]


class Standing(Struct):
    nickname: str
    name: str
    recorded: int = 0
    computed: int = 0


class Report(Struct, kw_only=True):
    plays: int = 0  # withdrawn ones included
    differences: list[Difference] = []
    workings: list[Working] = []  # one for each difference
    faults: list[Finding] = []  # in anything but a play's score
    remarks: list[Finding] = []  # oddities that are no fault
    ruleset: str
    players: list[Standing]
    result: Result | None = None  # None for an unfinished game

    @property
    def is_sound(self) -> bool:
        return not self.differences and not self.faults


_ENDINGS = {
    "out": "a player went out",
    "passes": "the players stopped placing tiles",
    "turns": "the turns ran out",
    "surrender": "a player surrendered",
    "timeout": "a player's time ran out",
}


def describe(report: Report) -> Iterator[str]:
    """Lines that may hold any character of the file."""
    for difference, working in zip(report.differences, report.workings, strict=True):
        scores = f"{difference.recorded} recorded, {difference.computed} computed"
        yield f"Line {difference.line}: {working.play}: {scores}"
        yield from (f"    {step}" for step in working.sums)
    for label, findings in (("Fault", report.faults), ("Note", report.remarks)):
        for finding in findings:
            yield f"{label}{f' in line {finding.line}' if finding.line else ''}: {finding.message}"
    differences, faults = len(report.differences), len(report.faults)
    yield f"Plays: {report.plays}. Differences: {differences}. Other faults: {faults}."
    names = shown_names(report)
    for name, player in zip(names, report.players, strict=True):
        aside = "" if player.recorded == player.computed else f" recorded, {player.computed} computed"
        yield f"{name}: {player.recorded}{aside}"
    yield _outcome(report.result, names)


def shown_names(report: Report) -> list[str]:
    namesakes = len({player.name for player in report.players}) == 1
    return [player.nickname if namesakes else player.name for player in report.players]


def _outcome(result: Result | None, names: list[str]) -> str:
    if result is None:
        return "The record stops before the game's end."
    winners = " and ".join(names[number - 1] for number in result.winners) or "nobody"
    ruled = f", by an arbiter's ruling ({result.ruling})" if result.ruling else ""
    return f"The game ended when {_ENDINGS[result.reason]}. Won by {winners}{ruled}."
