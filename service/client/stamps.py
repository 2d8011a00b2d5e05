"""Has witnesses stamp what a player may need to prove: a move that did not get through, or a false date."""

import asyncio
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from msgspec import Struct

from events.canonical import canonical, digest
from events.event import PlayerId
from events.instant import Instant, later
from projections.record import Stamp
from service.client.saved_files import SavedFiles
from service.client.signed_action import SignedAction
from service.client.witnesses import remembered
from service.clock import system_clock
from service.witness_client.address import WitnessAt
from service.witness_client.asking import WitnessTrouble, open_witness

HURRY_SECONDS = 2  # how long a move may go unanswered before it is stamped
AHEAD_SECONDS = 30  # A date less far ahead is put down to clocks that differ.


class _Given(Struct, frozen=True):
    witness: str
    note: str
    at: Instant


def time_of_day(at: Instant) -> str:
    return f"{at[:19].replace('T', ' ')} UTC"


class Stamper:
    def __init__(self, saved: SavedFiles, game: str, player: PlayerId, tell: Callable[[str], None]) -> None:
        self._saved = saved
        self._game = game
        self._player = player
        self._tell = tell
        self._asking = threading.Lock()

    @contextmanager
    def if_slow(self, action: SignedAction) -> Iterator[None]:
        """Stamps from a thread, since a server can hold a request open for as long as it likes."""
        timer = threading.Timer(HURRY_SECONDS, self.stamp_move, [action])
        timer.start()
        try:
            yield
        finally:
            timer.cancel()
            timer.join()

    def stamp_move(self, action: SignedAction) -> None:
        """Other actions have no deadline, and get no stamp."""
        if action.turn:
            self._stamp(action.to_stamp(), f"your {action}", "That shows that you had made it by then.")

    def stamp_if_ahead(self, receipt: str, dated: Instant) -> None:
        """`dated` is the time of the event that the receipt names."""
        if dated > later(system_clock(), AHEAD_SECONDS):
            meaning = (
                f"The server has dated its event {time_of_day(dated)}, which by your clock is yet to come."
            )
            self._stamp(receipt, "a receipt", meaning)

    def _stamp(self, of: dict[str, Any] | str, what: str, meaning: str) -> None:
        """Once, however often it is asked for."""
        hashed = digest(canonical(of))
        with self._asking:
            if any(hashed in kept.stamp for kept in self._saved.stamps(self._game, self._player)):
                return
            answers = asyncio.run(_ask_all(remembered(self._saved), hashed))
            if given := [answer for answer in answers if isinstance(answer, _Given)]:
                self._saved.keep_stamps(self._game, self._player, [Stamp(of, each.note) for each in given])
                names, at = ", ".join(each.witness for each in given), min(each.at for each in given)
                self._tell(f"The witness {names} has stamped {what} at {time_of_day(at)}. {meaning}")
            else:
                why = "; ".join(map(str, answers))
                self._tell(f"No witness has stamped {what} ({why or 'this server has named none'}).")


async def _ask_all(witnesses: list[WitnessAt], hashed: str) -> list[_Given | str]:
    """Each one's stamp, or why it gave none."""

    async def ask(witness: WitnessAt) -> _Given | str:
        try:
            async with open_witness(witness) as client:
                return _Given(witness.key.name, *await client.stamp(hashed))
        except WitnessTrouble as trouble:
            return f"{witness.key.name}: {trouble}"

    return await asyncio.gather(*map(ask, witnesses))
