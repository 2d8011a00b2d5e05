"""Adds a statement once, however often it is sent. The rules themselves refuse a second dispute or ruling."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from msgspec import Struct

from events.entry import Recorded, read_entry
from events.event import PlayerId
from events.formats import FIRST_FORMAT, SIGNED_FORMAT
from events.game import DisputeRuled, Purpose, Seat, StatementAdded
from events.instant import Instant
from events.store.database import Database
from events.store.purposes import keep_purpose, with_purposes
from events.store.texts import read_texts
from games.commands import AddStatement
from games.disputes import MOST_STATEMENTS, TooManyStatements, statements_by
from games.refusals import NotInFormat, Overtaken, WrongMoment
from games.state import Game
from projections.hearing import Hearing, can_be_withdrawn, hearings
from projections.record import Stamp
from service.disputes.questions import questions_in
from service.disputes.stamps import brought_to, fresh, storing_statement
from service.log.journal import Journal
from service.log.referee import Referee, seat_in
from service.log.retries import append_holding
from service.log.texts import clean_text


class NothingToWithdraw(WrongMoment):
    message = "No ruling is awaited at your request, so there is nothing for you to withdraw."


class Statement(Struct, frozen=True):
    author: PlayerId
    typed: str
    purpose: Purpose | None = None
    stamps: Sequence[Stamp] = ()


async def add_once(
    db: Database, games: Journal[Game], referee: Referee, stream: str, dispute: int, sent: Statement
) -> str:
    """Gives the receipt. If the game moves on after the look for a repeat, it looks again."""
    text = clean_text("statement", sent.typed)
    while True:
        stored = await games.stored(stream)
        folded = games.fold_stored(stored)
        game, seat = folded.state, seat_in(folded.state, sent.author)
        history = await with_purposes(db, [read_entry(entry) for entry in stored.entries])
        brought = await brought_to(db, game, dispute)
        new = fresh(sent.stamps, [each.stamp for each in brought if each.seat == seat])
        hearing = hearings(history)[dispute]
        asks_anew = sent.purpose is None and hearing.would_appeal(seat)
        if not (new or asks_anew) and (seq := await _repeated(db, stream, history, dispute, seat, sent)):
            return (await games.recall(folded, append_holding(stored.entries, seq))).receipt
        _require_fitting(game, hearing, seat, sent.purpose)
        with suppress(Overtaken):
            async with storing_statement(db, text, sent.author, new) as statement:
                command = await _command(db, game, AddStatement(dispute, seat, statement, sent.purpose))
                adding = partial(_straight_after, stored.entries[-1].seq, command)
                return (await referee.submit(stream, adding)).receipt


def _require_fitting(game: Game, hearing: Hearing, seat: Seat, purpose: Purpose | None) -> None:
    """A player's last statement is kept for an appeal or a withdrawal."""
    if purpose == "remark" and statements_by(game, hearing.opened.dispute, seat) >= MOST_STATEMENTS - 1:
        raise TooManyStatements(most=MOST_STATEMENTS - 1)
    if purpose == "withdrawal" and seat not in hearing.asking:
        raise NothingToWithdraw
    if purpose == "withdrawal" and not can_be_withdrawn(game.terms, hearing):
        what = "Withdrawing a dispute in a tournament"
        raise NotInFormat(what=what, needed=SIGNED_FORMAT, format=game.terms.format)


async def _command(db: Database, game: Game, wanted: AddStatement) -> AddStatement:
    """A stream of format 1 has to stay as the first release reads it."""
    if wanted.purpose is None or game.terms.format > FIRST_FORMAT:
        return wanted
    await keep_purpose(db, wanted.statement, wanted.purpose)
    return AddStatement(wanted.dispute, wanted.seat, wanted.statement)


def _straight_after(seq: int, command: AddStatement, game: Game, at: Instant) -> AddStatement:
    if game.seq != seq:
        raise Overtaken
    return command


async def _repeated(
    db: Database, stream: str, history: Sequence[Recorded], dispute: int, seat: Seat, sent: Statement
) -> int | None:
    """The `seq` of this seat's last statement, if it is this one and nothing has come since to answer."""
    asked = [each.after for each in await questions_in(db, stream) if each.dispute == dispute]
    for recorded in reversed(history[max(asked, default=0) :]):
        match recorded.event:
            case DisputeRuled() as ruled if ruled.dispute == dispute:
                break
            case StatementAdded() as said if (said.dispute, said.seat) == (dispute, seat):
                stored = (await read_texts(db, [said.statement])).get(said.statement)
                is_same = stored and stored.text == clean_text("statement", sent.typed)
                return recorded.seq if is_same and said.purpose == sent.purpose else None
            # Only for a remark: programs rely on a plain statement being stored once even after a reply.
            case StatementAdded() as said if said.dispute == dispute and sent.purpose == "remark":
                break
    return None
