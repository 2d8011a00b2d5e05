"""Adds a statement once, however often it is sent. The rules themselves refuse a second dispute or ruling."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from events.entry import Entry, read_event
from events.event import PlayerId
from events.game import DisputeRuled, Seat, StatementAdded
from events.instant import Instant
from events.store.texts import read_texts
from games.commands import AddStatement
from games.refusals import Overtaken
from games.state import Game
from service.disputes.texts import clean_text, kept
from service.site import Site


async def add_once(site: Site, stream: str, dispute: int, seat: Seat, author: PlayerId, typed: str) -> str:
    """Gives the receipt. If the game moves on after the look for a repeat, it looks again."""
    text = clean_text("statement", typed)
    while True:
        entries = await site.games.entries(stream)
        if earlier := await _repeated(site, entries, dispute, seat, text):
            return site.games.recall(site.games.fold(stream, entries), [earlier]).receipt
        with suppress(Overtaken):
            async with kept(site.pool, "statement", text, author) as statement:
                adding = partial(_straight_after, entries[-1].seq, AddStatement(dispute, seat, statement))
                return (await site.referee.submit(stream, adding)).receipt


def _straight_after(seq: int, command: AddStatement, game: Game, at: Instant) -> AddStatement:
    if game.seq != seq:
        raise Overtaken
    return command


async def _repeated(
    site: Site, entries: Sequence[Entry], dispute: int, seat: Seat, text: str
) -> Entry | None:
    """This seat's last statement, if it has this text and no ruling has come since."""
    for entry in reversed(entries):
        match read_event(entry):
            case DisputeRuled() as ruled if ruled.dispute == dispute:
                break
            case StatementAdded() as said if (said.dispute, said.seat) == (dispute, seat):
                stored = (await read_texts(site.pool, [said.statement])).get(said.statement)
                return entry if stored and stored.text == text else None
    return None
