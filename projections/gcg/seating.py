"""Works out which player each event line belongs to."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from dictionaries.rows import excerpt
from projections.gcg.transcript import TURNS, BadGcg, Event, Player


def seat(
    declared: Mapping[int, Player], nicknames: Sequence[str], events: Sequence[Event]
) -> tuple[tuple[Player, ...], list[Event]]:
    """Both players, and the events with their `player` filled in."""
    players = dict(declared)
    shared = len(declared) == 2 and declared[0].nickname == declared[1].nickname
    if shared and set(nicknames) <= {declared[0].nickname}:
        return (players[0], players[1]), _alternating(events)
    seats = {player.nickname: index for index, player in declared.items() if player.nickname in nicknames}
    for nickname, event in zip(nicknames, events, strict=True):
        if nickname not in seats:
            free = [index for index in (0, 1) if index not in seats.values()]
            if not free:
                raise BadGcg(f"{excerpt(nickname)} would be a third player", event.line)
            alike = [at for at in free if at in players and players[at].nickname.lower() == nickname.lower()]
            index = seats[nickname] = (alike or free)[0]
            players[index] = Player(nickname, players[index].name if index in players else nickname)
    both = tuple(players.get(index, Player(f"player{index + 1}", f"Player {index + 1}")) for index in (0, 1))
    return both, [replace(event, player=seats[name]) for name, event in zip(nicknames, events, strict=True)]


def _alternating(events: Sequence[Event]) -> list[Event]:
    """Turns alternate. Another line is the last mover's, unless only the opponent's total fits it."""
    seated = []
    mover, totals = 1, [0, 0]
    for event in events:
        if event.kind in TURNS:
            mover = 1 - mover
        fitting = [player for player in (mover, 1 - mover) if totals[player] + event.points == event.total]
        player = fitting[0] if fitting and event.kind not in (*TURNS, "withdrawal") else mover
        totals[player] = totals[player] + event.points if event.total is None else event.total
        seated.append(replace(event, player=player))
    return seated
