"""Starts one of a server's further processes, which lives as long as its standard input is open."""

import ctypes
import importlib
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import suppress

ORPHAN_SECONDS = 4

_PROGRAM = "import sys; from service.process.child import become; become(sys.argv[1])"
_PR_SET_PDEATHSIG = 1


class Child:
    """A fresh interpreter, since a fork would inherit the locks of the thread that minds Postgres.

    It calls the module's `main` with a descriptor for its reports, and the arguments. Those go through a
    pipe, since a command line would show the database's password to the whole machine.
    """

    def __init__(self, module: str, arguments: Sequence[object], descriptors: Sequence[int]) -> None:
        self.reports, theirs = os.pipe()
        os.set_blocking(self.reports, False)
        try:
            # In a group of its own, it hears of Ctrl-C only from us.
            self.process = subprocess.Popen(
                [sys.executable, "-P", "-c", _PROGRAM, module],
                bufsize=0,
                stdin=subprocess.PIPE,
                pass_fds=(*descriptors, theirs),
                start_new_session=True,
            )
        except OSError:
            os.close(self.reports)
            raise
        finally:
            os.close(theirs)
        assert self.process.stdin
        self._lifeline = self.process.stdin
        with suppress(BrokenPipeError):
            self._lifeline.write(pickle.dumps((theirs, descriptors, arguments)))

    def listen(self) -> bytes:
        """What it has reported since the last call."""
        try:
            return os.read(self.reports, 65536)
        except BlockingIOError:
            return b""

    def close(self, by: float) -> None:
        """Kill it, unless it has ended by that time of the monotonic clock."""
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(max(0, by - time.monotonic()))
        self.process.kill()
        self.process.wait()
        self._lifeline.close()
        os.close(self.reports)


def become(module: str) -> None:
    if sys.platform == "linux":  # A frozen process is thawed when its parent dies, so that it can end too.
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGCONT)
    try:
        reports, descriptors, arguments = pickle.load(sys.stdin.buffer)
    except EOFError:
        return
    for descriptor in (reports, *descriptors):
        os.set_inheritable(descriptor, False)
    threading.Thread(target=_stop_with_parent, daemon=True).start()
    importlib.import_module(module).main(reports, *arguments)


def _stop_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)
    signal.alarm(ORPHAN_SECONDS)  # Nobody is left to kill a child that hangs.
    os.kill(os.getpid(), signal.SIGTERM)
