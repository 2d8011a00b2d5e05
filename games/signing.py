"""Makes a player's signature, and decides whether one counts, in games and tournaments alike."""

from typing import Annotated

from msgspec import Meta, Struct

from events import ed25519
from events.canonical import is_hash
from events.chain import Head
from events.event import PlayerId
from events.formats import SIGNED_FORMAT
from events.notes import from_base64
from events.signed import PlayerKey, Signed, action_text
from games.exact_forms import ExactForm, JoinForm, SwapForm
from games.refusals import AgainstRules, Malformed, NotAllowed, WrongMoment, require_format


class BadSigning(Malformed):
    message = "`signed` cannot be used: {why}."


class SeatLocked(NotAllowed):
    message = "This seat is locked: only the key {key} can act for it."


class Stale(WrongMoment):
    message = "`seen` is {seen}, but must be the last event of an earlier append, from event {earliest} on."


class BadSignature(AgainstRules):
    message = "The signature does not hold: {why}."


class Signing(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, gc=False):
    """A player's signature on this request."""

    key: Annotated[str, Meta(max_length=200, description="The public Ed25519 key, as 64 hex digits")]
    seen: Annotated[int, Meta(ge=0, le=2**31, description="The last event of an append, such as `seq`")]
    signature: Annotated[str, Meta(max_length=200, description="In base64")]
    locked: Annotated[bool, Meta(description="In a join: binds the seat to this key")] = False
    nonce: Annotated[str | None, Meta(description="In a swap: 64 fresh random hex digits")] = None


class Claim(Struct, frozen=True, gc=False):
    """A signature as it was sent, with what the log knows and the rules cannot."""

    signing: Signing
    seen: Head | None  # None unless event `seen` is the last of an earlier append
    digest: str | None = None  # stands in for a swap's exact form, when a record is checked before it opens

    @property
    def nonce(self) -> str | None:
        return self.signing.nonce and self.signing.nonce.lower()


class Signatory(Struct, frozen=True, gc=False):
    """Where a player stands in a stream, as far as a signature depends on it."""

    player: PlayerId
    format: int
    lock: str | None  # the only key that may act
    earliest: int  # the least that `seen` may be


def sign(key: PlayerKey, player: PlayerId, seen: Head, form: ExactForm) -> Signing:
    signature = key.signature(action_text(seen.stream, player, seen.seq, seen.hash, form.digest))
    locked = isinstance(form, JoinForm) and form.locked
    return Signing(
        key.public, seen.seq, signature, locked, form.nonce if isinstance(form, SwapForm) else None
    )


def require_unlocked(lock: str | None) -> None:
    """For an action that bears no signature."""
    if lock:
        raise SeatLocked(key=lock)


def accept(signatory: Signatory, claim: Claim, form: ExactForm) -> Signed:
    """The signature as its event holds it, or a `Refusal`."""
    signing, seen, key = claim.signing, claim.seen, claim.signing.key.lower()
    require_format("Signing", signatory.format, SIGNED_FORMAT)
    if key != signatory.lock:
        require_unlocked(signatory.lock)
    if seen is None or seen.seq < signatory.earliest:
        raise Stale(seen=signing.seen, earliest=signatory.earliest)
    _require_fit(claim, form)
    signed = Signed(key, seen.seq, claim.digest or form.digest, signing.signature, signing.locked)
    require_valid(signed, signatory.player, seen)
    return signed


def require_valid(signed: Signed, player: PlayerId, seen: Head) -> None:
    if not is_key(signed.key):
        raise BadSignature(why="the key is not 64 hex digits of a strong Ed25519 key")
    if len(signature := from_base64(signed.signature)) != 64:
        raise BadSignature(why="it is not 64 bytes in padded base64")
    text = action_text(seen.stream, player, seen.seq, seen.hash, signed.digest)
    if not ed25519.is_valid(bytes.fromhex(signed.key), text.encode(), signature):
        raise BadSignature(why=f"the key did not sign this action, as this player, over event {seen.seq}")


def is_key(text: str) -> bool:
    return is_hash(text) and ed25519.is_strong(bytes.fromhex(text))


def _require_fit(claim: Claim, form: ExactForm) -> None:
    if claim.signing.locked and not isinstance(form, JoinForm):
        raise BadSigning(why="`locked` is for joins alone")
    if not isinstance(form, SwapForm):
        if claim.nonce is not None:
            raise BadSigning(why="`nonce` is for swaps alone")
    elif not is_hash(claim.digest or form.nonce):
        raise BadSigning(why="a swap needs a `nonce` of 64 hex digits")
