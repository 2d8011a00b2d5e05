"""Weighs a witness's stamps against a record: of moves that were not stored, and of falsely dated events."""

from collections.abc import Sequence
from functools import cached_property

import msgspec

from events.canonical import canonical, digest
from events.cosignatures import WitnessKey, stamp_text
from events.game import GameCreated
from events.instant import seconds_between
from events.notes import BadSignature, MalformedNote, Note, UnknownSigner, Verifier
from events.receipt import Receipt
from games.ruleset import Words
from projections.record import Stamp
from projections.verify.dates import first_dated_after
from projections.verify.links import Link
from projections.verify.stamped_moves import Positions, SignedMove
from projections.verify.weighed import BadStamp, StampedReceipt, UncountedStamp, WeighedStamp, When


class Scales:
    """`links` must be events that can be folded."""

    def __init__(
        self,
        links: Sequence[Link],
        witnesses: Sequence[WitnessKey],
        server_keys: Sequence[Verifier],
        words: Words | None,
    ) -> None:
        self._links = links
        self._witnesses = witnesses
        self._server_keys = server_keys
        self._words = words

    def weigh(self, stamp: Stamp) -> WeighedStamp:
        """Raises `BadStamp`. What needs no witness is checked first, so it is found without one too."""
        try:
            note = Note.parse(stamp.stamp)
            if note.text != stamp_text(digest(canonical(stamp.of))):
                raise BadStamp("it is not a stamp of what stands beside it")
            if isinstance(stamp.of, str):
                return self._weigh_receipt(self._named_by(stamp.of), self._when(note))
            move = msgspec.convert(stamp.of, SignedMove)
            return self._positions.weigh(move, self._positions.signer_of(move), self._when(note))
        except UnknownSigner:
            raise UncountedStamp(
                "its receipt is not signed by a key that is known to be the server's"
            ) from None
        except (MalformedNote, BadSignature) as error:
            raise BadStamp(str(error)) from None
        except msgspec.ValidationError as error:
            raise BadStamp(f"what was stamped is neither a signed move nor a receipt: {error}") from None

    @cached_property
    def _positions(self) -> Positions:
        if not isinstance(self._links[0].event, GameCreated):
            raise BadStamp("it is of a move, and this is no game")
        return Positions(self._links, self._words)

    def _when(self, note: Note) -> When:
        times = [When(at, key) for key in self._witnesses if (at := key.cosigned_at(note))]
        if not times:
            raise UncountedStamp(
                f"it is by {note.signatures[0].name[:100]}, which is not among the known witnesses"
            )
        return min(times, key=lambda when: when.at)

    def _named_by(self, text: str) -> Link:
        """The receipt must be signed, or a player could stamp guesses at how the game will go on."""
        note = Note.parse(text)
        receipt = Receipt.parse(note.text)
        if all(key.name != receipt.origin for key in note.signed_by(self._server_keys)):
            raise BadStamp("its receipt names another server")
        if receipt.stream != self._links[0].envelope.stream:
            raise BadStamp("its receipt is for something else")
        if receipt.seq > len(self._links) or self._links[receipt.seq - 1].hash != receipt.hash:
            raise BadStamp(f"its receipt names an event {receipt.seq} that this record does not have")
        return self._links[receipt.seq - 1]

    def _weigh_receipt(self, named: Link, when: When) -> StampedReceipt:
        first_false = first_dated_after(self._links[: named.seq], when.at)
        return StampedReceipt(
            at=when.at,
            witness=str(when.witness),
            seq=named.seq,
            dated=named.envelope.at,
            seconds_ahead=seconds_between(when.at, named.envelope.at),
            falsely_dated=first_false.seq if first_false else None,
        )
