"""Signed games with no server, and a witness's word on them, written out from the format pages."""

from base64 import b64encode
from datetime import datetime
from hashlib import sha256

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from msgspec.structs import replace

from events.checkpoint import Checkpoint
from events.cosignatures import WitnessKey
from events.game import Table
from events.instant import later
from events.merkle import leaf_hash, node_hash
from events.signed import PlayerKey
from games.commands import AllowWord, GiveTime, Join, Place, Surrender
from games.decide import decide
from games.signed_acts import exact_form
from games.signing import Claim, sign
from tests.support.records import SIGNER, TEXT, Match, hashed, leaf_for
from tests.support.signing import unlocked
from tests.support.word_requests import made_up_play

KEYS = [PlayerKey(bytes([number]) * 32) for number in (1, 2, 3)]
NONCE = "5a" * 32


class SignedMatch(Match):
    """Each act is signed by its seat's key, over the latest event."""

    def __init__(self, name="vortludo", *, locked=(), **terms):
        self.locked = locked
        super().__init__(name, format=2, **terms)

    def do(self, command, **given):
        is_act = (
            getattr(command, "claim", True) is None and getattr(command, "role", "opponent") == "opponent"
        )
        return super().do(self.signed(command) if is_act else command, **given)

    def signed(self, act, key=None, seen=None):
        if isinstance(act, GiveTime | AllowWord):
            seat = self.game.seat_of(act.by)
        else:
            seat = len(self.game.players) if isinstance(act, Join) else act.seat
        player = act.player if isinstance(act, Join) else self.game.players[seat].player
        form = exact_form(self.game, act, locked=seat in self.locked, nonce=NONCE)
        return replace(
            act, claim=Claim(sign(key or KEYS[seat], player, seen or self.head, form), seen or self.head)
        )

    def forge(self, act, signed=None):
        """Stores the act whatever the rules say of its signature. `signed` is as an event holds it."""
        at = later(self.head.at, 60)
        first, *rest = decide(unlocked(self.game), act, at, self.words)
        return self.store([replace(first, signed=signed) if signed else first, *rest], at)

    def signature_for(self, act, key=None):
        """As an event would hold it, had the act been stored now."""
        game = unlocked(self.game) if key else self.game
        return decide(game, self.signed(act, key), self.head.at, self.words)[0].signed

    def surrender(self, seat):
        return self.do(Surrender(seat))

    def copy(self):
        twin = super().copy()
        twin.__class__ = SignedMatch
        return twin


def with_banks():
    """A tournament's game at 10 seconds a move, in which each role gives time and two moves are slow."""
    paired = {
        "tournament": Table("season", 1, 1),
        "invited": ("p0", "p1"),
        "first": 0,
        "rate_unplayed": False,
    }
    match = SignedMatch(move_seconds=10, bank_seconds=900, locks={"p1": KEYS[1].public}, **paired)
    match.do(GiveTime(0, 300, "p1", request=TEXT)).do(GiveTime(1, 40, "ana", "arbiter"))
    return match.play(1).do(GiveTime(1, 500, "olga", "organiser", grant=7)).play(1)


def with_allowed_words():
    """Both seats are locked. The opponent allows a word that is then played, and an arbiter another."""
    match = SignedMatch(locked=(0, 1))
    word, tiles = made_up_play(match.game)
    match.do(AllowWord(word, f"p{1 - match.game.to_move}")).do(Place(match.game.to_move, tiles))
    return match.do(AllowWord("ĤĤA", "ana", "arbiter"))


class PaperWitness:
    def __init__(self, name="witness.example.org", seed=b"w" * 32):
        self._private = Ed25519PrivateKey.from_private_bytes(seed)
        self.key = WitnessKey(name, self._private.public_key().public_bytes_raw())

    def line(self, text, at):
        name, seconds = self.key.name, int(datetime.fromisoformat(at).timestamp())
        key_id = sha256(f"{name}\n\x04".encode() + self.key.public).digest()[:4]
        signature = self._private.sign(f"cosignature/v1\ntime {seconds}\n{text}".encode())
        return f"— {name} {b64encode(key_id + seconds.to_bytes(8, 'big') + signature).decode()}\n"

    def stamp(self, of, at):
        text = f"vortejo stamp 1\nsha256:{hashed(of)}\n"
        return {"of": of, "stamp": f"{text}\n{self.line(text, at)}"}

    def witnessed(self, entry, at, signer=SIGNER):
        """The append that ends with this entry, as the second leaf of two."""
        first = leaf_hash(b"another game")
        text = str(Checkpoint(signer.name, 2, node_hash(first, leaf_hash(leaf_for(entry).encode()))))
        checkpoint = signer.sign(text) + self.line(text, at)
        return {
            "seq": entry["event"]["seq"],
            "index": 1,
            "proof": [b64encode(first).decode()],
            "checkpoint": checkpoint,
        }
