"""The benchmark's players, who write their requests in one of the manners that are measured."""

import re
from collections.abc import Iterator, Sequence
from enum import Flag, auto
from functools import partial

import msgspec
from msgspec import Struct

from benchmarks.load.generator import Request, request
from benchmarks.load.scripts import Script
from events.chain import Head
from events.event import PlayerId
from events.signed import PlayerKey
from games.deal import NO_ENTROPY
from games.exact_forms import ExactForm, JoinForm
from games.signing import sign
from service.http.requests import MINIMAL

_RECEIPT = re.compile(rb"vortejo receipt 1\\n.+?\\n(.+?)\\n(\d+)\\n(\w+)\\n")


class Manner(Flag):
    PLAIN = 0
    MINIMAL = auto()  # It asks for no view.
    SIGNED = auto()  # It locks its seat in a game of format 2, and signs every move.


class Player(Struct, frozen=True):
    id: PlayerId
    token: str
    key: PlayerKey

    def join(self, created: Head, manner: Manner) -> bytes:
        body = b""
        if Manner.SIGNED in manner:
            signed = sign(self.key, self.id, created, JoinForm(NO_ENTROPY, locked=True))
            body = msgspec.json.encode({"signed": signed})
        return request("POST", f"/games/{created.stream}/join", self.token, body)

    def move(self, body: bytes, form: ExactForm, manner: Manner, seen: Head) -> bytes:
        if Manner.SIGNED in manner:
            body = b'%b,"signed":%b}' % (body[:-1], msgspec.json.encode(sign(self.key, self.id, seen, form)))
        headers = f"Prefer: {MINIMAL}\r\n" if Manner.MINIMAL in manner else ""
        return request("POST", f"/games/{seen.stream}/actions", self.token, body, headers)

    def move_after(self, body: bytes, form: ExactForm, manner: Manner, answer: bytes) -> bytes:
        receipt = _RECEIPT.search(answer, answer.rindex(b'"receipt"'))
        assert receipt
        return self.move(body, form, manner, Head(receipt[1].decode(), int(receipt[2]), receipt[3].decode()))


def moves(script: Script, seated: Sequence[Player], started: Head, manner: Manner) -> Iterator[Request]:
    """A signature covers the move before it, and so that move's time. It cannot be made beforehand."""
    for number, ((seat, body), form) in enumerate(zip(script.moves, script.forms, strict=True)):
        if number and Manner.SIGNED in manner:
            yield partial(seated[seat].move_after, body, form, manner)
        else:
            yield seated[seat].move(body, form, manner, started)
