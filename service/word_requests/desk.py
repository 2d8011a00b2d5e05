"""What an arbiter sees of all games' requests: those that wait, and the words most asked for."""

from itertools import islice
from typing import Annotated

from msgspec import Meta, Struct

from events.event import PlayerId
from events.instant import Instant
from events.store.database import Database
from projections.listing import ListedGame
from projections.models import lobby
from projections.view import Person, person
from service.bills import charge
from service.lexicon import Lexicon
from service.people.directory import Directory
from service.play.lists import with_names

MOST_WAITING = 200
MOST_ASKED_SHOWN = 500
COUNTING_SECONDS = 2e-6  # for each request that Postgres counts


class WaitingWord(Struct, frozen=True):
    game: ListedGame
    word: str
    by: Person
    at: Instant
    declined: Annotated[bool, Meta(description="Whether the opponent has said no")]


class AskedWord(Struct, frozen=True):
    dictionary: str
    word: Annotated[str, Meta(description="In lower case")]
    players: Annotated[int, Meta(description="How many different players have asked for it")]
    games: int
    allowed: Annotated[int, Meta(description="In how many of those games")]
    latest: Instant
    reason: Annotated[str | None, Meta(description="Why the list leaves it out, where that is known")]


class WordDesk(Struct, frozen=True):
    waiting: Annotated[list[WaitingWord], Meta(description="Those of tournaments first, then the oldest")]
    most_asked: Annotated[list[AskedWord], Meta(description="Of those that their dictionary still lacks")]


async def waiting_words(db: Database, directory: Directory, arbiter: PlayerId) -> list[WaitingWord]:
    """In the games that go on and that this arbiter does not play in, with no answer from an arbiter."""
    rows = await db.fetch(
        """SELECT game, word, player, at, declined_by <> '{}'
           FROM answered_requests JOIN lobby USING (game)
           WHERE status = 'playing' AND NOT allowed AND 'arbiter' <> ALL(declined_by)
             AND NOT EXISTS (SELECT FROM lobby_people WHERE (position, player) = (lobby.position, $1))
           ORDER BY in_tournament DESC, at LIMIT $2""",
        arbiter,
        MOST_WAITING,
    )
    found = await lobby.find(db, {row["game"] for row in rows})
    games = {game.id: game for game in await with_names(directory, [row.listing for row in found.values()])}
    names = await directory.names({row["player"] for row in rows})
    return [
        WaitingWord(games[game], word, person(player, names), at, declined)
        for game, word, player, at, declined in rows
        if game in games
    ]


async def most_asked(db: Database, lexicon: Lexicon) -> list[AskedWord]:
    """By the number of players, so that nobody can lift a word alone."""
    rows = await db.fetch(
        """SELECT dictionary, word, count(DISTINCT player) AS players, count(DISTINCT game) AS games,
                  count(DISTINCT game) FILTER (WHERE allowed) AS allowed, max(at) AS latest,
                  sum(count(*)) OVER () AS counted
           FROM word_requests GROUP BY dictionary, word
           ORDER BY players DESC, allowed DESC, games DESC, latest DESC LIMIT $1""",
        20 * MOST_ASKED_SHOWN,
    )
    charge(COUNTING_SECONDS * int(rows[0]["counted"]) if rows else 0)
    dictionaries = {name: await lexicon.dictionary(name) for name in {row["dictionary"] for row in rows}}
    lacking = (row for row in rows if row["word"].lower() not in dictionaries[row["dictionary"]].words)
    return [
        AskedWord(name, word.lower(), players, games, allowed, at, dictionaries[name].barred(word.lower()))
        for name, word, players, games, allowed, at, _ in islice(lacking, MOST_ASKED_SHOWN)
    ]
