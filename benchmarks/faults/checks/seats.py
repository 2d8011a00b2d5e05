"""Holds the signatures in the log against those that the players made."""

from benchmarks.faults.checks.history import histories
from benchmarks.faults.evidence import Consent
from benchmarks.faults.rig import Rig
from events.event import Event, PlayerId
from events.game import (
    GameCreated,
    PlayerJoined,
    PlayerSurrendered,
    TilesPlaced,
    TilesSwapped,
    TimeGiven,
    TurnPassed,
    TurnStarted,
)
from events.store.database import Connection
from games.exact_forms import ExactForm, PassForm, PlaceForm, SurrenderForm, SwapForm, TimeForm


async def locks_held(rig: Rig, db: Connection) -> list[str]:
    """A seat is locked if its player asked for that, whatever the log says."""
    losses, unused = [], dict(rig.evidence.consents)
    for game, history in (await histories(db, GameCreated)).items():
        players, turn = list[PlayerId](), 0
        for recorded in history:
            match event := recorded.event:
                case PlayerJoined():
                    players.append(event.player)
                    if event.locked_to != rig.evidence.locks.get((game, event.player)):
                        losses.append(f"seat {event.seat} of {game} is not locked as its player asked")
                case TurnStarted():
                    turn = event.turn
                case TilesPlaced() | TilesSwapped() | TurnPassed() | PlayerSurrendered() | TimeGiven():
                    player = event.by if isinstance(event, TimeGiven) else players[event.seat]
                    consent = event.signed and unused.pop(event.signed.signature, None)
                    needs_one = event.signed or (game, player) in rig.evidence.locks
                    if needs_one and consent != Consent(game, player, _form_of(event, turn)):
                        losses.append(f"its player did not sign event {recorded.seq} of {game}")
    return losses


def _form_of(event: Event, turn: int) -> ExactForm:
    match event:
        case TilesPlaced():
            return PlaceForm(turn, event.tiles)
        case TilesSwapped(opened=hand) if hand:
            return SwapForm(turn, hand.tiles, hand.nonce or "")
        case TurnPassed():
            return PassForm(turn)
        case TimeGiven():
            return TimeForm(event.seat, event.seconds)
        case _:
            return SurrenderForm()
