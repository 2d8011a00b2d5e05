"""Sets the wall clock that another process sees, with libfaketime. Its monotonic clock stays true.

Such a process must not call `time.sleep`, which libfaketime breaks up to 0.9.10. A server with one worker
and a `--database-url` never does.
"""

from functools import cache
from pathlib import Path

from service.postgres import conda_forge

LIBRARY = "faketime/libfaketimeMT.so.1"


class WallClock:
    def __init__(self, file: Path, seconds_off: float = 0) -> None:
        self._file = file
        self.set(seconds_off)

    @property
    def variables(self) -> dict[str, str]:
        """For the environment of each process that is to go by this clock."""
        return {
            "LD_PRELOAD": str(faketime_library()),
            "FAKETIME_TIMESTAMP_FILE": str(self._file),
            "FAKETIME_NO_CACHE": "1",
            "FAKETIME_DONT_FAKE_MONOTONIC": "1",
            "DONT_FAKE_MONOTONIC": "1",  # its name before 0.9.9
        }

    def set(self, seconds_off: float) -> None:
        """The file is replaced whole, since it may be read at any moment."""
        draft = self._file.with_suffix(".new")
        draft.write_text(f"{seconds_off:+f}\n")
        draft.replace(self._file)


@cache
def faketime_library() -> Path:
    installed = next(Path("/usr/lib").glob(f"*/{LIBRARY}"), None)
    return installed or conda_forge.install("libfaketime >=0.9.8").parent / "lib" / LIBRARY
