"""Evidence from stamps: what the verifier makes of each, with who brought it and its key's history."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Any, TypeAlias

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import asdict

from events.cosignatures import WitnessKey
from events.game import Seat
from games.exact_forms import PassForm, PlaceForm, SurrenderForm, SwapForm
from games.ruleset import Words
from games.state import Game
from projections.players.keys import KeyHistory, UsedKey
from projections.record import Record, Stamp
from projections.verify.links import read_links, require_chain, require_seals
from projections.verify.signatures import parsed_keys
from projections.verify.stamped_moves import SignedMove
from projections.verify.stamps import Scales
from projections.verify.verdict import Faulty
from projections.verify.weighed import BadStamp, StampedMove, StampedReceipt, WeighedStamp

BroughtBy: TypeAlias = Annotated[Seat, Meta(description="The seat that sent it with a statement")]
IsFormer: TypeAlias = Annotated[
    bool, Meta(description="The server has dropped this key, which may have leaked")
]
Weight: TypeAlias = WeighedStamp | BadStamp


class BroughtStamp(Struct, frozen=True):
    seat: Seat
    stamp: Stamp


class MoveStampEvidence(StampedMove, frozen=True, kw_only=True):
    brought_by: BroughtBy
    former_witness: IsFormer
    action: PlaceForm | SwapForm | PassForm | SurrenderForm
    history: Annotated[UsedKey | None, Meta(description="Of its key with that seat's player, on this site")]


class ReceiptStampEvidence(StampedReceipt, frozen=True, kw_only=True):
    brought_by: BroughtBy
    former_witness: IsFormer


StampEvidence: TypeAlias = MoveStampEvidence | ReceiptStampEvidence


def weigh_each(record: Record, witnesses: Sequence[WitnessKey], words: Words) -> list[Weight]:
    """For each of the record's stamps, what it shows or why it is bad. The game must be one that folds."""
    if not record.stamps:
        return []
    try:
        links = list(read_links(record.events))
        require_chain(links, None)
        require_seals(links)
    except Faulty:
        return [BadStamp("the game's stored events are damaged")] * len(record.stamps)
    scales = Scales(links, witnesses, parsed_keys([record.key, *record.earlier_keys]), words)
    return [_weight(scales, stamp) for stamp in record.stamps]


def _weight(scales: Scales, stamp: Stamp) -> Weight:
    try:
        return scales.weigh(stamp)
    except BadStamp as why:
        return why
    except (ValueError, LookupError):  # A forged event can leave a position that the rules cannot read.
        return BadStamp("the game's events contradict each other")


def stamp_evidence(
    game: Game,
    weighed: Iterable[tuple[BroughtStamp, Weight]],
    known: KeyHistory,
    witnesses: Sequence[WitnessKey],
) -> list[StampEvidence]:
    """`witnesses` are the server's present ones. A stamp that damage has since made bad shows nothing."""
    shown: list[StampEvidence] = []
    for brought, weight in weighed:
        if isinstance(weight, BadStamp):
            continue
        is_former = weight.witness not in map(str, witnesses)
        facts: dict[str, Any] = dict(asdict(weight), brought_by=brought.seat, former_witness=is_former)
        if isinstance(weight, StampedMove):
            action = msgspec.convert(brought.stamp.of, SignedMove).action
            history = known.get((game.players[weight.seat].player, weight.key))
            shown.append(MoveStampEvidence(**facts, action=action, history=history))
        else:
            shown.append(ReceiptStampEvidence(**facts))
    return shown
