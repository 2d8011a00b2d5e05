"""This server as the witness of other logs: the routes of c2sp.org/tlog-witness, its key, and stamps."""

from aiohttp import web

from events.instant import MINUTE
from service.http.routing import Routes
from service.limits import Rate
from service.witness.feature import Witness
from service.witness.submission import Submission, WrongOldSize

# C2SP describes these, in plain text. They are no part of the JSON API from which clients are generated.
ROUTES = Routes("Witness", prefix="/witness", documented=False)

SUBMISSIONS = Rate("checkpoints to cosign", 600, MINUTE)
STAMPS = Rate("stamps", 600, MINUTE)  # When a server goes away, a whole club may ask from one address.

SIZE_TYPE = "text/x.tlog.size"


@ROUTES.get("/key")
async def witness_key(witness: Witness) -> web.Response:
    """The key that cosigns checkpoints and stamps, as a C2SP verifier key of type 0x04."""
    return web.Response(text=f"{await witness.key()}\n")


@ROUTES.post("/add-checkpoint", rate=SUBMISSIONS)
async def add_checkpoint(witness: Witness, body: str) -> web.Response:
    """Cosign a log's checkpoint, as C2SP tlog-witness defines it."""
    try:
        return web.Response(text=await witness.cosign(Submission.parse(body)))
    except WrongOldSize as wrong:
        return web.Response(status=409, body=b"%d\n" % wrong.latest, content_type=SIZE_TYPE)


@ROUTES.get("/{origin_hash}/checkpoint")
async def cosigned_checkpoint(witness: Witness, origin_hash: str) -> web.Response:
    """The latest checkpoint of a log that this witness has cosigned."""
    return web.Response(text=await witness.latest(origin_hash))


@ROUTES.post("/stamp", rate=STAMPS)
async def stamp(witness: Witness, body: str) -> web.Response:
    """A cosigned note which shows that a hash existed by now."""
    return web.Response(text=await witness.stamp(body))
