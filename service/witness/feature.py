"""Witnesses the logs that the operator has named, and stamps hashes for their players."""

from events.canonical import is_hash
from events.cosignatures import Cosigner, WitnessKey, stamp_text
from games.refusals import Malformed
from service.feature import Feature
from service.keys.witness_key import load_cosigner
from service.refusals import NotFound
from service.site import Site
from service.witness import logs
from service.witness.submission import Submission


class UnknownLog(NotFound):
    message = "This witness does not know that log. Its operator adds one with `vortejo witness add KEY`."


class NoStamps(NotFound):
    message = "This server witnesses no log, so it gives no stamps."


class BadDigest(Malformed):
    message = "The body must be exactly 64 lower-case hex digits, with no quotes, space or newline."


class Witness(Feature):
    """It remembers nothing, so what a command or another server has stored holds at once."""

    def __init__(self, site: Site) -> None:
        self._pool = site.pool
        self._signer = site.signer
        self._clock = site.clock

    async def key(self) -> WitnessKey:
        return (await self._cosigner()).key

    async def cosign(self, submission: Submission) -> str:
        """The cosignature's line, which leaves here only once the checkpoint is committed."""
        checkpoint = submission.checkpoint
        while True:
            log = await logs.find_log(self._pool, logs.hash_of(checkpoint.origin))
            if log is None or log.key is None:
                raise UnknownLog
            signed = submission.signed_by(log.key)
            submission.require_extends(log.size, log.root)
            line = (await self._cosigner()).line(submission.note.text, self._clock())
            if await logs.advance(self._pool, log, checkpoint.size, signed + line):
                return line

    async def latest(self, origin_hash: str) -> str:
        """The latest checkpoint of a log, with the log's signature and our cosignature."""
        log = await logs.find_log(self._pool, origin_hash)
        if log is None or log.checkpoint is None or log.cosigned_at(await self.key()) is None:
            raise NotFound(what="cosigned checkpoint")
        return log.checkpoint

    async def stamp(self, digest: str) -> str:
        if not await logs.is_witnessing(self._pool):
            raise NoStamps
        if not is_hash(digest):
            raise BadDigest
        text = stamp_text(digest)
        return f"{text}\n{(await self._cosigner()).line(text, self._clock())}"

    async def _cosigner(self) -> Cosigner:
        return await load_cosigner(self._pool, self._signer)
