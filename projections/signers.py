"""Which keys a stream's actions bear, player by player. The signatures are checked elsewhere."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Annotated

from msgspec import Meta, Struct

from events.event import Event, PlayerId
from events.game import ActionEvent, GameCreated, PlayerJoined, Seat, TimeGiven, WordAllowed
from events.league import MemberSignedUp, MemberWithdrew
from events.signed import Signed
from events.tournament import EntrantJoined, EntrantWithdrew, TournamentCreated


class KeyUse(Struct, frozen=True):
    key: Annotated[str | None, Meta(description="Null for actions that bear no signature")]
    seqs: tuple[int, ...]


class Action(Struct, frozen=True):
    seq: int
    player: PlayerId
    signed: Signed | None


def actions(events: Iterable[Event]) -> Iterator[Action]:
    """Of a whole stream. A seating by the server, or a league's entry in a division, is no action."""
    seated: dict[Seat, PlayerId] = {}
    is_arranged = False
    for seq, event in enumerate(events, 1):
        if isinstance(event, GameCreated):
            is_arranged = event.tournament is not None
        elif isinstance(event, TournamentCreated):
            is_arranged = event.league is not None
        elif isinstance(event, PlayerJoined):
            seated[event.seat] = event.player
            if not is_arranged and event.bot is None:
                yield Action(seq, event.player, event.signed)
        elif isinstance(event, ActionEvent) and event.seat in seated:  # Damage can name any seat.
            yield Action(seq, seated[event.seat], event.signed)
        elif isinstance(event, TimeGiven | WordAllowed) and event.role == "opponent":
            yield Action(seq, event.by, event.signed)
        elif isinstance(event, EntrantJoined):
            if not is_arranged:
                yield Action(seq, event.player, event.signed)
        elif isinstance(event, EntrantWithdrew | MemberSignedUp | MemberWithdrew):
            yield Action(seq, event.player, event.signed)


def signers(events: Iterable[Event]) -> dict[PlayerId, tuple[KeyUse, ...]]:
    """For each player who has acted, their keys in order of first use."""
    seqs: defaultdict[PlayerId, dict[str | None, list[int]]] = defaultdict(dict)
    for action in actions(events):
        seqs[action.player].setdefault(action.signed.key if action.signed else None, []).append(action.seq)
    return {
        player: tuple(KeyUse(key, tuple(used)) for key, used in by_key.items())
        for player, by_key in seqs.items()
    }
