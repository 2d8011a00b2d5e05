"""Reads a player's profile from running totals, so that it costs the same after any number of games."""

from collections.abc import Mapping
from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from events.event import PlayerId
from events.instant import Instant, instant
from events.store.database import Database
from games.rulesets import RULESETS
from projections.players.keys import UsedKey, count_keys, used_keys
from projections.players.people import person_in, read_people
from projections.players.places import places_of
from projections.players.ratings import Rating
from projections.players.ratings_shown import LedgerSize, RatingAfter, Rerating, history, ratings_of
from projections.players.rerating import is_under_way
from projections.view import Person, person

LATEST_RATINGS = 200
BEST_PLAYS = 10
OPPONENTS = 20
KEYS = 20

Place: TypeAlias = int | None


class Tally(Struct, frozen=True):
    played: int = 0
    won: int = 0
    drawn: int = 0
    lost: int = 0


class Results(Tally, frozen=True):
    average_score: float | None = None
    best_score: Annotated[int | None, Meta(description="Of all these games; none until one has a play")] = (
        None
    )
    unrated: Annotated[
        int | None, Meta(description="How many of them are not rated; none while rerating")
    ] = 0


class HeadToHead(Tally, frozen=True, kw_only=True):
    opponent: Person


class ProfilePlay(Struct, frozen=True):
    game: str
    seq: int
    at: Instant
    words: list[str]
    score: int


class PlayerProfile(Struct, frozen=True, kw_only=True):
    """Each map has every ruleset as a key."""

    player: Person
    joined: Instant
    suspended: bool
    ratings: dict[str, Rating]
    history: Annotated[dict[str, list[RatingAfter]], Meta(description="The latest 200, newest first")]
    results: dict[str, Results]
    best_plays: Annotated[dict[str, list[ProfilePlay]], Meta(description="At most one from each game")]
    head_to_head: Annotated[list[HeadToHead], Meta(description="The opponents most often met")]
    ledger_size: LedgerSize
    keys: Annotated[list[UsedKey], Meta(description="The 20 that are newest")] = []
    key_count: int = 0
    rerating: Rerating = False
    places: Annotated[dict[str, Place], Meta(description="On the leaderboard; none for those not on it")] = {}
    places_among_people: Annotated[dict[str, Place], Meta(description="On that with `bots=false`")] = {}


async def profile(db: Database, player: PlayerId, ledger_size: int) -> PlayerProfile | None:
    account = await db.fetchrow(
        "SELECT id, name, automated, joined, suspended FROM players WHERE id = $1", player
    )
    if account is None:
        return None
    ratings, rerating = await ratings_of(db, player), await is_under_way(db)
    results = await results_of(db, player, None if rerating else ratings)
    listed_at = [name for name in RULESETS if ratings[name].games and not account["suspended"]]
    places = {name: await places_of(db, name, ratings[name]) for name in listed_at}
    nowhere: dict[str, Place] = dict.fromkeys(RULESETS)
    return PlayerProfile(
        player=person_in(account),
        joined=instant(account["joined"]),
        suspended=account["suspended"],
        ratings=ratings,
        history={
            name: await history(db, player, name, LATEST_RATINGS) if ratings[name].games else []
            for name in RULESETS
        },
        results={name: results.get(name, Results()) for name in RULESETS},
        best_plays={
            name: await _best_plays(db, player, name) if name in results else [] for name in RULESETS
        },
        head_to_head=await _most_met(db, player),
        ledger_size=ledger_size,
        keys=[*(await used_keys(db, player, None, KEYS)).values()],
        key_count=await count_keys(db, player),
        rerating=rerating,
        places=nowhere | {name: it.among_all for name, it in places.items()},
        places_among_people=nowhere
        | {name: it.among_people for name, it in places.items() if not account["automated"]},
    )


async def head_to_head(db: Database, player: PlayerId, opponent: Person) -> HeadToHead:
    counts = await db.fetchrow(
        """SELECT won + drawn + lost, won, drawn, lost FROM profile_opponents
           WHERE player = $1 AND opponent = $2""",
        player,
        opponent.id,
    )
    return HeadToHead(*(counts or ()), opponent=opponent)


async def results_of(
    db: Database, player: PlayerId, ratings: Mapping[str, Rating] | None
) -> dict[str, Results]:
    """`ratings` is None while they lag behind the results."""
    rows = await db.fetch(
        """SELECT ruleset, won + drawn + lost, won, drawn, lost,
                  round(points::numeric / (won + drawn + lost), 1)::float8,
                  (SELECT max(game_score) FROM profile_plays WHERE player = $1 AND ruleset = totals.ruleset),
                  (SELECT max(score) FROM profile_playless WHERE player = $1 AND ruleset = totals.ruleset)
           FROM profile_results AS totals
           WHERE player = $1 AND ruleset = ANY($2::text[]) AND won + drawn + lost > 0""",
        player,
        list(RULESETS),
    )
    results = {}
    for ruleset, played, won, drawn, lost, average, best, playless in rows:
        highest = best if best is None or playless is None else max(best, playless)
        unrated = None if ratings is None else max(0, played - ratings[ruleset].games)
        results[ruleset] = Results(played, won, drawn, lost, average, highest, unrated)
    return results


async def _best_plays(db: Database, player: PlayerId, ruleset: str) -> list[ProfilePlay]:
    rows = await db.fetch(
        """SELECT game, seq, at, words, score FROM profile_plays WHERE player = $1 AND ruleset = $2
           ORDER BY score DESC, at, game LIMIT $3""",
        player,
        ruleset,
        BEST_PLAYS,
    )
    return [ProfilePlay(*row) for row in rows]


async def _most_met(db: Database, player: PlayerId) -> list[HeadToHead]:
    rows = await db.fetch(
        """SELECT opponent, won + drawn + lost, won, drawn, lost
           FROM profile_opponents WHERE player = $1 AND won + drawn + lost > 0
           ORDER BY won + drawn + lost DESC, opponent LIMIT $2""",
        player,
        OPPONENTS,
    )
    names = await read_people(db, [row["opponent"] for row in rows])
    return [HeadToHead(*counts, opponent=person(opponent, names)) for opponent, *counts in rows]
