"""Signs as an outside program would, from the format page alone, and forges as the operator could."""

import secrets
from base64 import b64encode

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from msgspec.structs import replace

from games.decide import decide
from tests.support.api import Table
from tests.support.chance import seeded_hex
from tests.support.records import hashed


class Key:
    def __init__(self, seed=None):
        self.seed = seed or secrets.token_bytes(32)
        self._private = Ed25519PrivateKey.from_private_bytes(self.seed)
        self.public = self._private.public_key().public_bytes_raw().hex()

    def signed(self, view, player, form):
        """The field `signed` of a request. Of the view, only `id`, `seq` and `head` count."""
        text = f"vortejo action 1\n{view['id']}\n{player}\n{view['seq']}\n{view['head']}\n{hashed(form)}\n"
        signature = b64encode(self._private.sign(text.encode())).decode()
        more = {name: form[name] for name in ("locked", "nonce") if name in form}
        return {"key": self.public, "seen": view["seq"], "signature": signature, **more}

    def joining(self, view, player, *, locked=False):
        """The body of a request to join a game or a tournament."""
        entropy = seeded_hex()
        form = {"type": "join", "entropy": entropy, **({"locked": True} if locked else {})}
        return {"entropy": entropy, "signed": self.signed(view, player, form)}

    def acting(self, view, player, action):
        """The action with its signature."""
        return {**action, "signed": self.signed(view, player, exact_form(action))}


def exact_form(action):
    """Of an action that is spelled exactly, as `Table.good_action` gives it. A swap gets a fresh nonce."""
    if action["type"] == "swap":
        tiles, nonce = sorted(action["letters"]), seeded_hex()
        return {"type": "swap", "turn": action["turn"], "tiles": tiles, "nonce": nonce}
    if action["type"] == "place":
        in_order = sorted(action["tiles"], key=lambda tile: (int(tile["square"][1:]), tile["square"][0]))
        return {**action, "tiles": in_order}
    return {"type": "surrender"} if action["type"] == "surrender" else action


def to_stamp(form, signed):
    """The `of` of a stamp for a move."""
    kept = {name: signed[name] for name in ("key", "seen", "signature")}
    return {"action": form, "signed": {**kept, "digest": hashed(form)}}


class SignedTable(Table):
    """`act`, `surrender` and `play` sign with the seat's key. `send` sends what it is given."""

    def __init__(self, game, players, keys):
        super().__init__(game, players)
        self.keys = keys

    async def with_signature(self, seat, action, key=None):
        return (key or self.keys[seat]).acting(await self.view(seat), self.players[seat].id, action)

    async def _keep(self, seat, action):
        return await super()._keep(seat, await self.with_signature(seat, action))


async def start_signed_game(
    server, ruleset="vortludo", *, seats=2, players=None, keys=None, locked=(), **terms
):
    """`locked` holds the seats to lock."""
    players = players or [await server.sign_up(f"P{seat} {secrets.token_hex(3)}") for seat in range(seats)]
    view = await players[0].post("/games", {"ruleset": ruleset, "seats": len(players), "format": 2, **terms})
    table = SignedTable(view["id"], players, keys or [Key() for _ in players])
    for seat, (player, key) in enumerate(zip(players, table.keys, strict=True)):
        view = await player.post(f"{table.path}/join", key.joining(view, player.id, locked=seat in locked))
        table.receipts.append(view["receipt"])
    return table


def unlocked(game):
    """The game as an operator pretends it is, to have the rules give a forged act's events."""
    return replace(game, players=tuple(replace(joined, signed=None, key=None) for joined in game.players))


async def forge(site, game, command):
    """Stores an unsigned act whatever the locks say, perfectly chained and signed by the server."""

    def events(state, at):
        return decide(unlocked(state), command, at, frozenset())

    return await site.games.change(game, events, site.clock())
