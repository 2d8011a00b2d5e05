"""Parses the text of a GCG file, and prints it."""

import re
from collections.abc import Iterable

from dictionaries.rows import excerpt
from projections.gcg.event_line import lacks_score, parse_event, print_event
from projections.gcg.seating import seat
from projections.gcg.transcript import BadGcg, Event, Finding, Player, Pragma, Transcript

LONGEST_EVENT = 300  # What lies beyond can only be comment.

_PRAGMA = re.compile(r"#\s*(\S*)\s*(.*)", re.DOTALL)
_EVENT = re.compile(r">?\s*(?:(?P<nickname>\S+):\s|(?P<spaced>[^:]+):)(?P<rest>.*)")
_UNSEEN = re.compile("\x1b\\[[0-9;]*m|[\u200b\u2060\ufeff]")  # from a terminal or a web page
_LIKE_AN_EVENT = re.compile(r":\s.*\s[+-][0-9]+\s+-?[0-9]+(?!\S)")
_PLAYER_KEYWORDS = {"player1": 0, "player2": 1}


def parse_gcg(text: str) -> Transcript:
    """Raises `BadGcg` for a line that might be an event and cannot be read. Other stray text is let by."""
    declared: dict[int, Player] = {}
    lines: list[Pragma | Event] = []
    nicknames: list[str] = []
    remarks = []
    in_note = False
    for number, untrimmed in enumerate(text.split("\n"), 1):
        line = _UNSEEN.sub("", untrimmed).strip()
        if found := _PRAGMA.fullmatch(line):
            pragma = Pragma(found[1].lower(), found[2], number)
            in_note = pragma.keyword in ("note", "description")
            if pragma.keyword in _PLAYER_KEYWORDS:
                _declare(declared, pragma, playing=bool(nicknames))
            else:
                lines.append(pragma)
        elif said := _event(line[:LONGEST_EVENT], number, declared.values(), in_note=in_note):
            nicknames.append(said[0])
            lines.append(said[1])
            in_note = False
        elif line and not in_note:
            remarks.append(Finding(number, f"{excerpt(line)} is not GCG, and was left out."))
    if not nicknames and len(declared) < len(_PLAYER_KEYWORDS):
        raise BadGcg("it is not a GCG record: it has no event line, such as “>Ann: ACT 8G CAT +10 10”")
    players, events = seat(declared, nicknames, [line for line in lines if isinstance(line, Event)])
    if players[0].nickname == players[1].nickname:
        remarks.append(Finding(None, "Both players have one nickname, so they are taken to alternate."))
    seated = iter(events)
    ordered = tuple(next(seated) if isinstance(line, Event) else line for line in lines)
    return Transcript(players, ordered, tuple(remarks))


def print_gcg(transcript: Transcript) -> str:
    """The text, to be saved as UTF-8."""
    printed = ["#character-encoding UTF-8"]
    for number, player in enumerate(transcript.players, 1):
        printed.append(f"#player{number} {player.nickname} {player.name}")
    for line in transcript.lines:
        if isinstance(line, Event):
            printed.append(f">{transcript.players[line.player].nickname}: {print_event(line)}")
        elif line.keyword != "character-encoding":
            printed.append(f"#{line.keyword} {line.text}".rstrip())
    return "\n".join(printed) + "\n"


def _declare(declared: dict[int, Player], pragma: Pragma, *, playing: bool) -> None:
    index = _PLAYER_KEYWORDS[pragma.keyword]
    if playing and index in declared:
        raise BadGcg("a second game begins here. Give each game a file of its own", pragma.line)
    if words := pragma.text.split(maxsplit=1):
        declared[index] = Player(words[0], words[-1])


def _event(line: str, number: int, players: Iterable[Player], *, in_note: bool) -> tuple[str, Event] | None:
    """The nickname and the event, or None for mere text."""
    found = _EVENT.fullmatch(line)
    nickname = (found["nickname"] or found["spaced"]).strip() if found else ""
    event = parse_event(found["rest"].strip(), number) if found else None
    is_prose = in_note and all(nickname != player.nickname for player in players)
    if not line.startswith(">"):
        if _LIKE_AN_EVENT.search(line) and not is_prose:
            raise BadGcg(f"an event line begins with “>”, unlike {excerpt(line)}", number)
        return None
    if event:
        return nickname, event
    if is_prose:
        return None
    lack = "has no score, so it " if found and lacks_score(found["rest"].strip()) else ""
    form = "“>nick: RACK SQUARE WORD +score total”"
    raise BadGcg(f"{excerpt(line, 60)} {lack}is not of the form {form}", number)
