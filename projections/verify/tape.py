"""Walks through a record append by append, holding each against what the rules give."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeAlias

from msgspec.structs import replace

from events.canonical import canonical, digest
from events.chain import Head, salt
from events.entry import Entry, Envelope, Opening
from events.event import Event, SealedEvent
from events.signed import Signed
from games.refusals import Refusal
from games.ruleset import Words
from games.signing import BadSignature, Claim, SeatLocked, Signing, Stale
from projections.verify.differences import difference
from projections.verify.links import Link, is_hash
from projections.verify.verdict import Faulty
from projections.verify.wording import describe

WordLists: TypeAlias = Callable[[str], Words | None]

# The detail of a fault that is a forged action.
FORGERIES: dict[type[Refusal], str] = {
    SeatLocked: "The player locked this seat to their key, and this action does not bear that key.",
    Stale: "This signature was not made for this moment: it has been used before, kept back or moved.",
    BadSignature: "The player's signature does not fit this action.",
}


class AnyWord:
    """In place of a word list that cannot be had."""

    def __contains__(self, word: str) -> bool:
        return True


class Tape:
    def __init__(self, links: Sequence[Link]) -> None:
        self.links = links
        self._done = 0

    def appends(self) -> Iterator[Link]:
        """The first event of each append. The caller answers each with `expect`."""
        while self._done < len(self.links):
            link = self.links[self._done]
            if self._done and link.envelope.at < (before := self.links[self._done - 1].envelope.at):
                raise Faulty("rule", link.seq, "Time runs backwards.", link.envelope.at, f"{before} or later")
            yield link

    def ahead(self, count: int) -> Link | None:
        """The event that stands this far after the first of the present append."""
        return self.links[self._done + count] if self._done + count < len(self.links) else None

    def claim(self, signed: Signed | None, nonce: str | None = None) -> Claim | None:
        """A signature in the present append, as its player must have sent it."""
        if signed is None:
            return None
        signing = Signing(signed.key, signed.seen, signed.signature, signed.locked, nonce)
        return Claim(signing, end_of_append(self.links, signed.seen) if signed.seen <= self._done else None)

    def expect(self, events: Sequence[Event], secret: str | None) -> Sequence[Link]:
        """Require that the present append is these events, to the byte, and go on to the next."""
        recorded = self.links[self._done : self._done + len(events)]
        for count, (link, event) in enumerate(zip(recorded, events, strict=False), 1):
            right = self._written(link, event, secret, last=count == len(events))
            if link.entry.body != right.body or link.entry.opened not in (None, right.opened):
                raise difference(link, event, right)
        if len(recorded) < len(events):
            missing = describe(events[len(recorded)])
            raise Faulty("rule", len(self.links) + 1, "The record stops too soon.", "nothing", missing)
        self._done += len(events)
        return recorded

    def _written(self, link: Link, event: Event, secret: str | None, *, last: bool) -> Entry:
        """The entry that an honest server writes. Without the secret, seal and salt are taken as given."""
        opened = seal = None
        if isinstance(event, SealedEvent):
            hidden = getattr(event, "opened", None)
            if secret is not None:
                opened = canonical(Opening(hidden, salt(secret, link.seq)))
            elif link.entry.opened is not None:
                given = link.salt if link.salt and is_hash(link.salt) else "64 hex digits"
                opened = canonical(Opening(hidden or getattr(link.event, "opened", None), given))
            seal = (
                digest(opened) if opened else link.envelope.seal if is_hash(link.envelope.seal) else "a hash"
            )
            event = replace(event, opened=None)
        stream, at = self.links[0].envelope.stream, self.links[self._done].envelope.at
        envelope = Envelope(stream, link.seq, link.envelope.prev, at, type(event).__name__, event, seal, last)
        return Entry(link.seq, canonical(envelope), opened)


def end_of_append(links: Sequence[Link], seq: int) -> Head | None:
    if not (1 <= seq <= len(links) and (link := links[seq - 1]).envelope.last):
        return None
    return Head(link.envelope.stream, seq, link.hash, link.envelope.at)


@contextmanager
def ruled_on(link: Link) -> Iterator[None]:
    """Turns the rules' refusal of an append's command into a fault at its first event."""
    try:
        yield
    except Refusal as refusal:
        recorded = f"{describe(link.event)}, at {link.envelope.at}"
        detail = FORGERIES.get(type(refusal), "The rules forbid this.")
        raise Faulty("rule", link.seq, detail, recorded, f"refused: {refusal}") from None
    except OverflowError:
        raise Faulty("rule", link.seq, "This time is too far in the future.", link.envelope.at) from None


def require(holds: object, link: Link, detail: str) -> None:
    if not holds:
        raise Faulty("rule", link.seq, detail, describe(link.event))
