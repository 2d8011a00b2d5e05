"""Evidence about who moved: the keys that each seat's actions bear."""

from collections.abc import Sequence

from msgspec import Struct

from events.entry import Recorded
from games.state import Game
from projections.signers import KeyUse, signers


class SignatureEvidence(Struct, frozen=True, tag_field="kind", tag="signature"):
    signers: list[tuple[KeyUse, ...]]


def signature_evidence(game: Game, history: Sequence[Recorded]) -> SignatureEvidence:
    used = signers(recorded.event for recorded in history)
    return SignatureEvidence([used.get(joined.player, ()) for joined in game.players])
