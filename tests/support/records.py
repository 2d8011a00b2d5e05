"""Plays games with no server, and writes their records honestly or as the key's holder could forge them."""

import json
from base64 import b64encode
from copy import deepcopy
from functools import cache
from hashlib import sha256

from msgspec.structs import replace

from dictionaries.shipped import shipped_words
from events.chain import Head, chain
from events.checkpoint import Checkpoint
from events.entry import entry_json
from events.instant import later
from events.merkle import leaf_hash, node_hash
from events.notes import Signer
from games.commands import Join, Pass, Place, Swap
from games.decide import decide
from games.evolve import fold
from games.seats import create
from projections.verify import parse_record, verify
from tests.support.plays import find_play
from tests.support.positions import NOW, creation

SIGNER = Signer("example.org/words", bytes(32))
STREAM = "game1"
TEXT = "7e" * 32  # the hash of some statement or reason


class Match:
    """A game whose every append comes a minute after the one before, unless told otherwise."""

    def __init__(self, name="vortludo", *, join=True, words=None, pin=None, **terms):
        self.game, self.head, self.entries = None, Head(STREAM), []
        command = creation(name, **terms)
        self.store(create(replace(command, dictionary=pin or command.dictionary), NOW), NOW)
        self.words = words or shipped_words(self.game.terms.dictionary.hash)
        while join and self.game.status == "open":
            seat = len(self.game.players)
            self.do(Join(f"p{seat}", sha256(bytes([seat])).hexdigest()))

    def store(self, events, at):
        self.game = fold(events, self.game)
        entries, self.head = chain(self.head, events, at, self.game.secret)
        self.entries += _as_json(entries)
        return self

    def do(self, command, *, at=None, game=None, words=None):
        """To cheat, give the rules another `game` or other `words` than the true ones."""
        at = at or later(self.head.at, 60)
        return self.store(decide(game or self.game, command, at, words or self.words), at)

    def play(self, turns=1000):
        for _ in range(turns):
            if self.game.is_over:
                break
            tiles = find_play(self.game, self.words)
            self.do(Place(self.game.to_move, tiles) if tiles else Pass(self.game.to_move))
        return self

    def swap(self):
        return self.do(Swap(self.game.to_move, self.game.racks[self.game.to_move][:2]))

    def copy(self):
        twin = object.__new__(Match)
        twin.__dict__ = {**self.__dict__, "entries": deepcopy(self.entries)}
        return twin


@cache
def _under_way(name):
    match = Match(name).play(2)
    return (match.play(1) if name == "triwordz" else match.swap()).play(2)


def under_way(name="vortludo"):
    """Five turns have been played, one of them a swap where the game has swaps."""
    return _under_way(name).copy()


def appointments(*events, stream="arbiters"):
    head, entries = Head(stream), []
    for event in events:
        append, head = chain(head, [event], NOW, None)
        entries += _as_json(append)
    return entries


def _as_json(entries):
    return [json.loads(entry_json(entry, opened=True)) for entry in entries]


def seen_by(entries, seat):
    """The entries of a game in progress as this seat gets them, or for None a spectator."""

    def is_theirs(entry):
        return seat is not None and entry["event"]["data"].get("seat") == seat

    return [deepcopy(entry if is_theirs(entry) else {"event": entry["event"]}) for entry in entries]


def hashed(value):
    text = json.dumps(value, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
    return sha256(text.encode()).hexdigest()


def leaf_for(entry):
    event = entry["event"]
    return f"vortejo receipt 1\n{SIGNER.name}\n{event['stream']}\n{event['seq']}\n{hashed(event)}\n"


def receipt_for(entry, signer=SIGNER):
    return signer.sign(leaf_for(entry))


def record_of(entries, signer=SIGNER):
    """Signed as the entries stand, as the second leaf of a ledger of two."""
    first = leaf_hash(b"another game")
    root = node_hash(first, leaf_hash(leaf_for(entries[-1]).encode()))
    checkpoint = signer.sign(str(Checkpoint(signer.name, 2, root)))
    return {
        "format": entries[0]["event"].get("data", {}).get("format", 1),
        "key": str(signer.verifier),
        "events": deepcopy(entries),
        "receipt": receipt_for(entries[-1], signer),
        "ledger": {"index": 1, "proof": [b64encode(first).decode()], "checkpoint": checkpoint},
        "names": {},
    }


def rechained(entries):
    """Numbered, sealed and chained afresh, whatever they now say."""
    entries, prev = deepcopy(entries), "0" * 64
    for seq, entry in enumerate(entries, 1):
        entry["event"] |= {"seq": seq, "prev": prev}
        if "opened" in entry:
            entry["event"]["seal"] = hashed(entry["opened"])
        prev = hashed(entry["event"])
    return entries


def forged(entries):
    return record_of(rechained(entries))


def verdict_on(record, **given):
    return verify(parse_record(json.dumps(record)), **{"keys": [SIGNER.verifier], **given})


def nth(entries, kind, index=0):
    return [entry for entry in entries if entry["event"]["type"] == kind][index]


def codes(remarks):
    return [remark.code for remark in remarks]
