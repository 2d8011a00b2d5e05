"""Shows players' profiles, keys, ratings and leaderboards."""

from typing import Annotated

from msgspec import Meta, Struct

from games.rulesets import RULESETS
from projections.players import keys, profile, ratings_shown
from projections.players.entries import EnteredTournament, entered_tournaments
from projections.players.keys import UsedKey
from projections.players.profile import HeadToHead, PlayerProfile
from projections.players.ratings import Rating
from projections.players.ratings_shown import Leaderboard, RatingAfter, Rerating
from projections.players.rerating import is_under_way
from service.feature import Caller, Feature
from service.paging import Paging, cut
from service.refusals import NotFound
from service.site import Site


class RatingHistory(Struct, frozen=True):
    history: list[RatingAfter]
    next: str | None


class GameRatings(Struct, frozen=True, omit_defaults=True):
    ratings: Annotated[list[RatingAfter], Meta(description="By seat; empty unless the game counts")]
    rerating: Rerating = False


class UsedKeys(Struct, frozen=True):
    keys: list[UsedKey]
    total: int
    next: str | None


class EnteredTournaments(Struct, frozen=True):
    tournaments: list[EnteredTournament]
    next: str | None


class RatingsExport(Struct, frozen=True):
    ratings: dict[str, Rating]
    history: dict[str, list[RatingAfter]]
    keys: list[UsedKey]


class Profiles(Feature):
    """Wherever a method takes a player's name, an id will do."""

    export_type = RatingsExport

    def __init__(self, site: Site) -> None:
        self._pool = site.pool
        self._follower = site.follower
        self._directory = site.directory
        self._games = site.games

    async def profile(self, name: str) -> PlayerProfile:
        player = await self._directory.require(name)
        await self._follower.settle("profiles", "ratings", "player_keys")
        async with ratings_shown.snapshot(self._pool) as (db, ledger_size):
            if found := await profile.profile(db, player.id, ledger_size):
                return found
        raise NotFound(what="player")

    async def rating_history(self, name: str, ruleset: str, page: Paging) -> RatingHistory:
        player = await self._directory.require(name)
        await self._follower.settle("ratings")
        found = await ratings_shown.history(
            self._pool, player.id, _known(ruleset), page.limit + 1, page.after
        )
        return RatingHistory(*cut(found, page.limit, lambda rating: rating.position))

    async def used_keys(self, name: str, page: Paging) -> UsedKeys:
        player = await self._directory.require(name)
        await self._follower.settle("player_keys")
        found = await keys.used_keys(self._pool, player.id, page.after, page.limit + 1)
        positions, following = cut([*found], page.limit, int)
        total = await keys.count_keys(self._pool, player.id)
        return UsedKeys([found[position] for position in positions], total, following)

    async def tournaments(self, name: str, page: Paging) -> EnteredTournaments:
        player = await self._directory.require(name)
        await self._follower.settle("tournaments")
        found = await entered_tournaments(self._pool, player.id, page.after, page.limit + 1)
        positions, following = cut([*found], page.limit, int)
        return EnteredTournaments([found[position] for position in positions], following)

    async def head_to_head(self, name: str, opponent: str) -> HeadToHead:
        player, other = await self._directory.require(name), await self._directory.require(opponent)
        await self._follower.settle("profiles")
        return await profile.head_to_head(self._pool, player.id, other)

    async def leaderboard(self, ruleset: str, page: Paging, *, bots: bool) -> Leaderboard:
        after = page.after or 0
        await self._follower.settle("ratings")
        async with ratings_shown.snapshot(self._pool) as (db, ledger_size):
            found = await ratings_shown.leaders(db, _known(ruleset), after, page.limit + 1, bots=bots)
            rerating = await is_under_way(db)
        leaders, following = cut(found, page.limit, lambda _: after + page.limit)
        return Leaderboard(ruleset, leaders, following, ledger_size, rerating)

    async def ratings_after(self, game: str) -> GameRatings:
        await self._games.recent(game)  # An unknown game is refused here.
        await self._follower.settle("ratings")
        async with ratings_shown.snapshot(self._pool) as (db, _):
            return GameRatings(await ratings_shown.after_game(db, game), await is_under_way(db))

    async def export(self, caller: Caller) -> RatingsExport:
        db, player = self._pool, caller.player.id
        ratings = await ratings_shown.ratings_of(db, player)
        history = {
            ruleset: await ratings_shown.history(db, player, ruleset, rating.games)
            for ruleset, rating in ratings.items()
        }
        return RatingsExport(ratings, history, [*(await keys.used_keys(db, player, None, None)).values()])


def _known(ruleset: str) -> str:
    if ruleset not in RULESETS:
        raise NotFound(what="ruleset")
    return ruleset
