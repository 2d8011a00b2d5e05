"""Decides a round away from the event loop. Run as a program, it pairs one from standard input."""

import asyncio
import sys
from asyncio.subprocess import PIPE

import msgspec

from events.event import Event
from events.instant import Instant
from events.tournament import RoundStarted
from games.tournament.commands import StartRound
from games.tournament.decide import decide
from games.tournament.state import Tournament

# The solver holds the interpreter's lock: for a few milliseconds at this size, and far longer above it.
LARGEST_IN_THREAD = 64


class PairingFailed(Exception):
    pass


async def decide_round(tournament: Tournament, command: StartRound, now: Instant) -> list[Event]:
    if len(tournament.active) <= LARGEST_IN_THREAD:
        return await asyncio.to_thread(decide, tournament, command, now)
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-P", "-m", __name__, stdin=PIPE, stdout=PIPE, stderr=PIPE, start_new_session=True
    )
    try:
        answer, complaint = await process.communicate(msgspec.json.encode((tournament, command, now)))
    finally:
        if process.returncode is None:
            process.kill()
            await process.wait()
    if process.returncode:
        raise PairingFailed(complaint.decode(errors="replace"))
    return [*msgspec.json.decode(answer, type=list[RoundStarted])]


if __name__ == "__main__":
    asked = msgspec.json.decode(sys.stdin.buffer.read(), type=tuple[Tournament, StartRound, Instant])
    sys.stdout.buffer.write(msgspec.json.encode(decide(*asked)))
