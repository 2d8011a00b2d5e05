"""Keeps the stamps that come with statements. No event holds them: a stamp needs nobody to vouch for it."""

from collections.abc import AsyncIterator, Collection, Sequence
from contextlib import asynccontextmanager

import msgspec
from msgspec.structs import asdict

from events.canonical import canonical
from events.event import PlayerId
from events.store.database import Database
from games.refusals import AgainstRules
from games.state import Game
from projections.evidence.stamps import BroughtStamp
from projections.record import Stamp
from service.log.texts import storing_text

MOST_STAMPS = 20  # for each player in each dispute
LARGEST_STAMP = 4096

_decode = msgspec.json.Decoder(Stamp).decode


class BadStamp(AgainstRules):
    message = "Stamp {number} cannot be used: {why}."


class TooManyStamps(AgainstRules):
    message = "A player can bring at most {most} stamps to one dispute."


class OwnStamp(Stamp, frozen=True):
    statement: str  # the hash of the text that it came with


def require_small(stamps: Sequence[Stamp]) -> None:
    """This comes before the costly checks."""
    if len(stamps) > MOST_STAMPS:
        raise TooManyStamps(most=MOST_STAMPS)
    for number, stamp in enumerate(stamps, 1):
        if (size := len(canonical(stamp))) > LARGEST_STAMP:
            raise BadStamp(number=number, why=f"it has {size} bytes, and the limit is {LARGEST_STAMP}")


def fresh(sent: Sequence[Stamp], kept: Collection[Stamp] = ()) -> list[Stamp]:
    """Those that a player has not brought to this dispute before, each once."""
    new = [stamp for place, stamp in enumerate(sent) if stamp not in kept and stamp not in sent[:place]]
    if len(kept) + len(new) > MOST_STAMPS:
        raise TooManyStamps(most=MOST_STAMPS)
    return new


@asynccontextmanager
async def storing_statement(
    db: Database, typed: str, author: PlayerId, stamps: Sequence[Stamp]
) -> AsyncIterator[str]:
    """Give the text's hash. The stamps are written before its event, so no crash can part them from it."""
    async with storing_text(db, "statement", typed, author) as statement:
        await db.executemany(
            "INSERT INTO dispute_stamps (statement, number, stamp) VALUES ($1, $2, $3)",
            [(statement, number, canonical(stamp)) for number, stamp in enumerate(stamps, 1)],
        )
        yield statement


async def brought_to(db: Database, game: Game, dispute: int) -> list[BroughtStamp]:
    """In the order in which they came."""
    seats = {said.statement: said.seat for said in game.statements if said.dispute == dispute}
    rows = await db.fetch(
        """SELECT statement, stamp FROM unnest($1::text[]) WITH ORDINALITY AS said (statement, place)
           JOIN dispute_stamps USING (statement) ORDER BY place, number""",
        list(seats),
    )
    return [BroughtStamp(seats[statement], _decode(stamp)) for statement, stamp in rows]


async def brought_by(db: Database, player: PlayerId) -> list[OwnStamp]:
    rows = await db.fetch(
        """SELECT stamp, statement FROM dispute_stamps JOIN texts ON hash = statement
           WHERE author = $1 ORDER BY statement, number""",
        player,
    )
    return [OwnStamp(**asdict(_decode(stamp)), statement=statement) for stamp, statement in rows]
