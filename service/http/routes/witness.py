"""This server as the witness of other logs: the routes of c2sp.org/tlog-witness, its key, and stamps."""

from aiohttp import web

from events.instant import MINUTE
from service.http.routing import Routes
from service.limits import Rate
from service.witness.feature import Witness
from service.witness.submission import Submission, WrongOldSize

ROUTES = Routes("Witness", prefix="/witness")

SUBMISSIONS = Rate("checkpoints to cosign", 600, MINUTE)
STAMPS = Rate("stamps", 600, MINUTE)  # When a server goes away, a whole club may ask from one address.

SIZE_TYPE = "text/x.tlog.size"


@ROUTES.get("/key", media_type="text/plain")
async def witness_key(witness: Witness) -> web.Response:
    """The key that cosigns checkpoints and stamps, as a C2SP verifier key of type 0x04."""
    return web.Response(text=f"{await witness.key()}\n")


@ROUTES.post("/add-checkpoint", rate=SUBMISSIONS, media_type="text/plain")
async def add_checkpoint(witness: Witness, body: str) -> web.Response:
    """Cosign a log's checkpoint, as C2SP tlog-witness defines it.

    The body is `old SIZE`, the lines of a consistency proof, an empty line and the signed checkpoint. If
    SIZE is not the latest size that was cosigned, the answer is 409 with that size, as `text/x.tlog.size`.
    """
    try:
        return web.Response(text=await witness.cosign(Submission.parse(body)))
    except WrongOldSize as wrong:
        return web.Response(status=409, body=b"%d\n" % wrong.latest, content_type=SIZE_TYPE)


@ROUTES.get("/{origin_hash}/checkpoint", media_type="text/plain")
async def cosigned_checkpoint(witness: Witness, origin_hash: str) -> web.Response:
    """The latest checkpoint of a log that this witness has cosigned."""
    return web.Response(text=await witness.latest(origin_hash))


@ROUTES.post("/stamp", rate=STAMPS, media_type="text/plain")
async def stamp(witness: Witness, body: str) -> web.Response:
    """A cosigned note which shows that a hash existed by now.

    The body is exactly 64 lower-case hex digits. Nothing is stored. It is 404 while no log is witnessed.
    """
    return web.Response(text=await witness.stamp(body))
