"""Stores requests for words, and the noes to them. A yes is an event of the game."""

from msgspec import Struct, convert

from events.event import PlayerId
from events.game import Allower, GameCreated
from events.instant import Instant
from events.store.database import Database
from games.allowed_words import MOST_ASKED, TooManyWords
from service.accounts.standing import hold_account


class AskedFor(Struct, frozen=True):
    game: str
    word: str
    player: PlayerId
    at: Instant
    declined_by: tuple[Allower, ...]


class WordDecline(Struct, frozen=True):
    game: str
    word: str
    role: Allower
    at: Instant


async def store_request(
    db: Database, game: str, terms: GameCreated, word: str, player: PlayerId, at: Instant
) -> bool:
    """In a transaction. False if it is a repeat, or the player has just been erased."""
    # The lock makes two servers count one after the other.
    if not await hold_account(db, player):
        return False
    asked = await db.fetch("SELECT word FROM word_requests WHERE (game, player) = ($1, $2)", game, player)
    if word in (row["word"] for row in asked):
        return False
    if len(asked) >= MOST_ASKED:
        raise TooManyWords(most=MOST_ASKED)
    await db.execute(
        "INSERT INTO word_requests VALUES ($1, $2, $3, $4, $5, $6)",
        game,
        word,
        player,
        terms.dictionary.name,
        terms.tournament is not None,
        at,
    )
    return True


async def store_decline(db: Database, player: PlayerId, decline: WordDecline) -> bool:
    """False if it is a repeat."""
    return bool(
        await db.fetchval(
            """INSERT INTO word_declines SELECT $1, $2, id, $4, $5 FROM players WHERE id = $3 FOR KEY SHARE
               ON CONFLICT DO NOTHING RETURNING true""",
            decline.game,
            decline.word,
            player,
            decline.role,
            decline.at,
        )
    )


async def note_allowed(db: Database, game: str, word: str) -> None:
    """This only spares the lists that span many games from reading each."""
    await db.execute("UPDATE word_requests SET allowed = true WHERE (game, word) = ($1, $2)", game, word)


async def requests_in(db: Database, game: str) -> list[AskedFor]:
    """Oldest first."""
    rows = await db.fetch("SELECT * FROM answered_requests WHERE game = $1 ORDER BY at, word", game)
    return convert([dict(row) for row in rows], list[AskedFor])


async def requests_by(db: Database, player: PlayerId) -> list[AskedFor]:
    rows = await db.fetch("SELECT * FROM answered_requests WHERE player = $1 ORDER BY at, word", player)
    return convert([dict(row) for row in rows], list[AskedFor])


async def declines_by(db: Database, player: PlayerId) -> list[WordDecline]:
    rows = await db.fetch(
        "SELECT game, word, role, at FROM word_declines WHERE player = $1 ORDER BY at, word", player
    )
    return [WordDecline(*row) for row in rows]
