"""Reads the keys of players and witnesses that a reader gives to `verify`."""

from collections.abc import Sequence
from contextlib import suppress

from dictionaries.rows import excerpt, printable
from events.cosignatures import WitnessKey
from events.event import PlayerId
from events.game import PlayerJoined
from events.league import MemberSignedUp
from events.notes import MalformedKey
from events.tournament import EntrantJoined
from games.signing import is_key
from projections.record import Record
from projections.verify.links import read_links
from projections.verify.verdict import Faulty
from service.errors import Unusable
from service.people.names import folded


def read_witness_keys(given: Sequence[str]) -> list[WitnessKey]:
    """A witness's address may follow its key, as `serve` and `audit` take them."""
    texts = [word.strip("\"',") for each in given for word in each.split() or [""] if "://" not in word]
    try:
        keys = [WitnessKey.parse(text) for text in texts]
    except MalformedKey as error:
        raise Unusable(f"Cannot use a key given with --witness: {error}.") from None
    if given and not keys:
        raise Unusable("--witness needs the witness's key, and not only its address. It is at /witness/key.")
    return list(dict.fromkeys(keys))


def read_signers(given: Sequence[str], record: Record) -> dict[str, list[str]]:
    """The keys of each player, by id. A record whose events cannot be read is left to its verdict."""
    pairs = [_split(each) for each in given]
    known: dict[str, list[str]] = {}
    with suppress(Faulty):
        events = (link.event for link in read_links(record.events if pairs else ()))
        players = {
            it.player for it in events if isinstance(it, PlayerJoined | EntrantJoined | MemberSignedUp)
        }
        for who, key in pairs:
            known.setdefault(_player_called(who, players, record), []).append(key)
    return known


def _split(given: str) -> tuple[str, str]:
    who, _, key = given.rpartition("=")
    key = "".join(key.strip("\"' ,").split()).lower()
    if not who.strip():
        raise Unusable("Give --signer as PLAYER=KEY: a player's name or id, and 64 hex digits.")
    if not is_key(key):
        raise Unusable(printable(f"The key for {excerpt(who)} is not the 64 hex digits of a player's key."))
    return who.strip(), key


def _player_called(who: str, players: set[PlayerId], record: Record) -> str:
    """Nothing signs the names, so an id comes first."""
    if who in players:
        return who
    named = [player for player in players if folded(record.names.get(player, "")) == folded(who)]
    if len(named) != 1:
        raise Unusable(printable(f"{excerpt(who)} is not the id or the name of one player in this record."))
    return named[0]
