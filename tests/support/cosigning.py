"""A small witness on a real socket, written from c2sp.org/tlog-witness, which a test can make misbehave."""

from base64 import b64decode
from contextlib import asynccontextmanager
from hashlib import sha256

from aiohttp import web
from aiohttp.test_utils import TestServer

from events.checkpoint import Checkpoint
from events.cosignatures import Cosigner
from events.notes import BadSignature, Note
from events.proofs import BadProof, verify_consistency
from service.witness_client.address import WitnessAt
from tests.support.api import eventually


class SmallWitness:
    """It witnesses one log. `instead`, if set, answers every request in its place."""

    def __init__(self, clock, name):
        self.clock = clock
        self.cosigner = Cosigner.generate(name)
        self.at = None
        self.trusted = None  # the log's key; with none, any is taken
        self.instead = None
        self.head = self.note = None
        self.requests = []  # the old size and the new size of each

    async def answer(self, request):
        return await (self.instead or self.honestly)(request)

    async def honestly(self, request):
        if request.method == "GET":
            known = (
                self.head and request.path == f"/w/{sha256(self.head.origin.encode()).hexdigest()}/checkpoint"
            )
            return web.Response(text=self.note) if known else web.Response(status=404)
        assert request.path == "/w/add-checkpoint"
        lines, _, signed = (await request.text()).partition("\n\n")
        first, *proof = lines.split("\n")
        old, note = int(first.removeprefix("old ")), Note.parse(signed)
        head, held = Checkpoint.parse(note.text), self.head.size if self.head else 0
        self.requests.append((old, head.size))
        try:
            if self.trusted:
                note.signed_by([self.trusted])
            if old != held:
                return web.Response(status=409, text=f"{held}\n", content_type="text/x.tlog.size")
            if old or proof:
                verify_consistency(old, head.size, [*map(b64decode, proof)], self.head.root, head.root)
        except BadSignature:
            return web.Response(status=403)
        except BadProof:
            return web.Response(status=422)
        line = self.cosigner.line(note.text, self.clock())
        self.head, self.note = head, signed + line
        return web.Response(text=line)


@asynccontextmanager
async def small_witness(clock, name="witness.example"):
    witness, app = SmallWitness(clock, name), web.Application()
    app.router.add_route("*", "/{path:.*}", witness.answer)
    async with TestServer(app, host="127.0.0.1") as server:
        witness.at = WitnessAt(witness.cosigner.key, str(server.make_url("/w")))
        yield witness


async def state_of(server, place=0):
    return (await server.get("/ledger/witnesses"))["witnesses"][place]


async def until_state(server, place=0, **wanted):
    """Waits until /ledger/witnesses says this of a witness, and gives all that it says."""

    async def reached():
        state = await state_of(server, place)
        return wanted.items() <= state.items() and state

    return await eventually(reached)


async def until_cosigned(server, place=0):
    """Waits until a witness has cosigned all that has been played, and gives the ledger's size."""
    await server.get("/games")  # A list waits for the ledger.
    size = int((await server.get("/ledger/checkpoint")).split("\n")[1])
    await until_state(server, place, size=size, trouble=None)
    return size
