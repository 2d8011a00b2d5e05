"""Evidence about who moved: each seat's lock, the keys that its actions bear, and their history."""

from typing import Annotated

from msgspec import Meta, Struct

from events.game import Seat
from events.instant import Instant
from projections.disputes import DisputeSources
from projections.evidence.stamps import StampEvidence
from projections.evidence.steps import append_around
from projections.players.keys import KeyHistory, UsedKey
from projections.signers import KeyUse, actions, signers
from projections.verify import Fault
from projections.view import Person, person


class DisputedAction(Struct, frozen=True):
    seq: int
    at: Instant
    seat: Seat
    type: Annotated[str, Meta(description="Of its event")]
    key: Annotated[str | None, Meta(description="Null if it bears no signature")]


class SeatSigner(KeyUse, frozen=True):
    history: Annotated[UsedKey | None, Meta(description="Of this key with this player, on the whole site")]


class SeatKeys(Struct, frozen=True):
    seat: Seat
    player: Person
    locked_to: str | None
    signers: Annotated[list[SeatSigner], Meta(description="In order of first use")]


class SignatureEvidence(Struct, frozen=True, tag_field="kind", tag="signature"):
    action: Annotated[DisputedAction | None, Meta(description="Null if no player acted, as in a timeout")]
    seats: list[SeatKeys]
    fault: Annotated[Fault | None, Meta(description="The verifier's first, such as a false signature")]
    stamps: list[StampEvidence]


def signature_evidence(
    sources: DisputeSources, about: int, known: KeyHistory, fault: Fault | None, stamps: list[StampEvidence]
) -> SignatureEvidence:
    used = signers(recorded.event for recorded in sources.history)
    seats = []
    for joined in sources.game.players:
        player = joined.player
        keys = [
            SeatSigner(use.key, use.seqs, known.get((player, use.key or ""))) for use in used.get(player, ())
        ]
        seats.append(SeatKeys(joined.seat, person(player, sources.names), joined.locked_to, keys))
    return SignatureEvidence(_disputed_action(sources, about), seats, fault, stamps)


def _disputed_action(sources: DisputeSources, about: int) -> DisputedAction | None:
    """The one in the same append as event `about`. So for a game's ending it is the action that ended it."""
    history, disputed = sources.history, append_around(sources.history, about)
    for action in actions(recorded.event for recorded in history):
        if action.seq in disputed and (seat := sources.game.seat_of(action.player)) is not None:
            recorded, key = history[action.seq - 1], action.signed.key if action.signed else None
            return DisputedAction(action.seq, recorded.at, seat, type(recorded.event).__name__, key)
    return None
