"""Keeps each word list that has been asked for as one compressed file, from which every download reads."""

import asyncio
import logging
import os
import zlib
from collections.abc import Iterator
from hashlib import sha256
from tempfile import TemporaryFile

from msgspec import Struct

from dictionaries.graph import WordGraph
from service.fair_queues import FairQueues
from service.refusals import Unavailable
from service.worker_pool.pool import WorkerFailed, WorkerPool

COMPRESSING_SECONDS = 120
NICENESS = 5
LEVEL = 4  # The default takes four times as long, to save a twentieth.
GZIP = 16 + zlib.MAX_WBITS
PIECE_BYTES = 16 * 1024

log = logging.getLogger(__name__)


class Compress(Struct, frozen=True):
    words: WordGraph

    def run(self) -> tuple[bytes, int, str]:
        """The list as gzip, and its size and hash without."""
        hashed = sha256()
        compressor, pieces, size = zlib.compressobj(LEVEL, wbits=GZIP), [], 0
        for chunk in self.words.chunks():
            pieces.append(compressor.compress(chunk))
            hashed.update(chunk)
            size += len(chunk)
        return b"".join([*pieces, compressor.flush()]), size, hashed.hexdigest()


class WordFile:
    """The file has no name, so nothing is left of it however the process ends."""

    def __init__(self, gzipped: bytes, plain_size: int) -> None:
        self.plain_size = plain_size
        self.gzipped_size = len(gzipped)
        self._file = TemporaryFile()  # noqa: SIM115
        self._file.write(gzipped)
        self._file.flush()

    def gzipped(self) -> Iterator[bytes]:
        for start in range(0, self.gzipped_size, PIECE_BYTES):
            yield os.pread(self._file.fileno(), PIECE_BYTES, start)

    def plain(self) -> Iterator[bytes]:
        return map(zlib.decompressobj(GZIP).decompress, self.gzipped())

    def close(self) -> None:
        self._file.close()


class WordFiles:
    def __init__(self) -> None:
        self.workers = WorkerPool(size=1, seconds=COMPRESSING_SECONDS, niceness=NICENESS, keep_idle=False)
        self._files: dict[str, WordFile] = {}
        self._making = FairQueues()

    async def file_of(self, words: WordGraph) -> WordFile:
        """The first download makes it, and those that come meanwhile wait."""
        async with self._making.turn_of(words.hash):
            if words.hash not in self._files:
                self._files[words.hash] = await self._make(words)
        return self._files[words.hash]

    async def close(self) -> None:
        await self.workers.close()
        for file in self._files.values():
            file.close()

    async def _make(self, words: WordGraph) -> WordFile:
        try:
            gzipped, plain_size, found_hash = await self.workers.run(Compress(words))
            if found_hash != words.hash:  # Caches would keep it for a year.
                log.error("The stored word list %s is damaged: its words have another hash.", words.hash)
                raise ValueError(words.hash)
            return await asyncio.to_thread(WordFile, gzipped, plain_size)
        except (WorkerFailed, OSError) as error:
            log.warning("The word list %s could not be made into a file: %s", words.hash, error)
            raise Unavailable from None
