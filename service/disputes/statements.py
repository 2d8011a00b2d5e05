"""Adds a statement once, however often it is sent. The rules themselves refuse a second dispute or ruling."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from events.entry import Entry, read_event
from events.event import PlayerId
from events.game import DisputeRuled, Seat, StatementAdded
from events.instant import Instant
from events.store.database import Database
from events.store.texts import read_texts
from games.commands import AddStatement
from games.refusals import Overtaken
from games.state import Game
from projections.record import Stamp
from service.disputes.stamps import brought_to, fresh, storing_statement
from service.log.journal import Journal
from service.log.referee import Referee
from service.log.retries import append_holding
from service.log.texts import clean_text


async def add_once(
    db: Database,
    games: Journal[Game],
    referee: Referee,
    stream: str,
    dispute: int,
    seat: Seat,
    author: PlayerId,
    typed: str,
    stamps: Sequence[Stamp],
) -> str:
    """Gives the receipt. If the game moves on after the look for a repeat, it looks again.

    The same text with a stamp that is new is no repeat.
    """
    text = clean_text("statement", typed)
    while True:
        stored = await games.stored(stream)
        folded, entries = games.fold_stored(stored), stored.entries
        brought = await brought_to(db, folded.state, dispute)
        new = fresh(stamps, [each.stamp for each in brought if each.seat == seat])
        if not new and (earlier := await _repeated(db, entries, dispute, seat, text)):
            return games.recall(folded, earlier).receipt
        with suppress(Overtaken):
            async with storing_statement(db, text, author, new) as statement:
                adding = partial(_straight_after, entries[-1].seq, AddStatement(dispute, seat, statement))
                return (await referee.submit(stream, adding)).receipt


def _straight_after(seq: int, command: AddStatement, game: Game, at: Instant) -> AddStatement:
    if game.seq != seq:
        raise Overtaken
    return command


async def _repeated(
    db: Database, entries: Sequence[Entry], dispute: int, seat: Seat, text: str
) -> Sequence[Entry] | None:
    """The append of this seat's last statement, if it has this text and no ruling has come since."""
    for entry in reversed(entries):
        match read_event(entry):
            case DisputeRuled() as ruled if ruled.dispute == dispute:
                break
            case StatementAdded() as said if (said.dispute, said.seat) == (dispute, seat):
                stored = (await read_texts(db, [said.statement])).get(said.statement)
                return append_holding(entries, entry.seq) if stored and stored.text == text else None
    return None
