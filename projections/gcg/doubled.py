"""Rewrites an export by the tournament convention, and in the order that the strictest readers demand."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from projections.gcg.terms import MARK, parse_terms, usual_terms
from projections.gcg.transcript import RACK_KEYWORDS, Event, Pragma, Transcript

Line = Pragma | Event

_NOTE_KEYWORDS = ("note", "-")


def doubled(transcript: Transcript) -> Transcript:
    """Whoever went out gains twice the other's rack, and the other loses nothing: the spread is the same."""
    lines = [*_tile_distribution(transcript), *_in_strict_order(list(_with_doubled_gain(transcript)))]
    return replace(transcript, lines=tuple(lines))


def _with_doubled_gain(transcript: Transcript) -> Iterator[Line]:
    went_out = any(event.kind == "gain" for event in transcript.events)
    for line in transcript.lines:
        match line:
            case Event(kind="gain", points=points, total=int(total)):
                yield replace(line, points=2 * points, total=total + points)
            case Event(kind="loss") if went_out:
                pass
            case _:
                yield line


def _tile_distribution(transcript: Transcript) -> Iterator[Pragma]:
    """So that a program asks for the tile set, and does not score other tiles as English ones."""
    if set(parse_terms(transcript.pragmas).tiles) != set(usual_terms().tiles):
        yield Pragma("tile-distribution", MARK)


def _in_strict_order(lines: Sequence[Line]) -> list[Line]:
    """MAGPIE takes no `#-` line, no note before the first event, and nothing after a `#rack`."""
    racks = [line for line in lines if isinstance(line, Pragma) and line.keyword in RACK_KEYWORDS]
    rest = [line for line in lines if line not in racks]
    first = next((index for index, line in enumerate(rest) if isinstance(line, Event)), len(rest))
    opening = [line for line in rest[:first] if isinstance(line, Pragma)]
    head = [line for line in opening if line.keyword not in _NOTE_KEYWORDS]
    notes = [line.text for line in opening if line.keyword in _NOTE_KEYWORDS]
    if first == len(rest):
        # Quackle and Macondo show only the last description, which is the one for people.
        return [*(Pragma("description", text) for text in notes), *head, *racks]
    return [*head, rest[first], *(Pragma("note", text) for text in notes), *rest[first + 1 :], *racks]
