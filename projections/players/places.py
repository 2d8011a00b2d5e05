"""Says which place a rating has on its leaderboard. Ratings that are shown as equal share a place."""

from msgspec import Struct

from events.store.database import Database
from projections.players.plackett_luce import MU
from projections.players.ratings import FIRST_RATING, POINTS_A_MU, Rating


class Places(Struct, frozen=True):
    among_all: int
    among_people: int  # without the accounts that are declared bots


async def places_of(db: Database, ruleset: str, rating: Rating) -> Places:
    """This reads the rows ahead and no others. Postgres rounds a float as Python does, halves to even."""
    ahead = await db.fetchrow(
        """SELECT count(*), count(*) FILTER (WHERE NOT automated) FROM (
               SELECT player FROM ratings WHERE ruleset = $1 AND NOT provisional AND $2
               UNION ALL
               SELECT player FROM ratings
               WHERE ruleset = $1 AND provisional = $2
                 AND mu > $4::float8 + ($3::float8 - $5::float8) / $6::float8
                 AND round($5 + $6 * (mu - $4)) > $3
           ) AS better JOIN players ON id = player WHERE NOT suspended""",
        ruleset,
        rating.provisional,
        rating.rating,
        MU,
        FIRST_RATING,
        POINTS_A_MU,
    )
    return Places(*(count + 1 for count in ahead or ()))
