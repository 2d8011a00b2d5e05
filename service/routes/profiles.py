"""Profiles, ratings and leaderboards."""

from typing import Annotated

from msgspec import Meta, Struct

from games.rulesets import RULESETS
from projections.players import profile, ratings_shown
from projections.players.profile import HeadToHead, PlayerProfile
from projections.players.ratings_shown import Leaderboard, RatingAfter
from projections.view import Person
from service.http.paging import Paging, cut
from service.http.problems import NotFound
from service.http.routing import Routes
from service.site import Site

ROUTES = Routes("Players")


class RatingHistory(Struct, frozen=True):
    history: list[RatingAfter]
    next: str | None


class GameRatings(Struct, frozen=True):
    ratings: Annotated[list[RatingAfter], Meta(description="By seat; empty unless the game counts")]


@ROUTES.get("/players/{name}")
async def get_profile(site: Site, name: str) -> PlayerProfile:
    """A player's ratings, results, opponents and best plays. An id will do for the name."""
    player = await _person(site, name)
    await site.follower.settle()
    async with ratings_shown.snapshot(site.pool) as (db, ledger_size):
        if found := await profile.profile(db, player.id, ledger_size):
            return found
    raise NotFound(what="player")


@ROUTES.get("/players/{name}/ratings/{ruleset}")
async def get_rating_history(site: Site, name: str, ruleset: str, query: Paging) -> RatingHistory:
    """A player's rating after each game, newest first."""
    player = await _person(site, name)
    await site.follower.settle()
    found = await ratings_shown.history(site.pool, player.id, _known(ruleset), query.limit + 1, query.after)
    return RatingHistory(*cut(found, query.limit, lambda rating: rating.position))


@ROUTES.get("/players/{name}/against/{opponent}")
async def get_head_to_head(site: Site, name: str, opponent: str) -> HeadToHead:
    """How one player has done against another."""
    player, other = await _person(site, name), await _person(site, opponent)
    await site.follower.settle()
    return await profile.head_to_head(site.pool, player.id, other)


@ROUTES.get("/leaderboards/{ruleset}")
async def get_leaderboard(site: Site, ruleset: str, query: Paging) -> Leaderboard:
    """Everyone who has a rating at a ruleset, best first."""
    await site.follower.settle()
    async with ratings_shown.snapshot(site.pool) as (db, ledger_size):
        found = await ratings_shown.leaders(db, _known(ruleset), query.after or 0, query.limit + 1)
    return Leaderboard(ruleset, *cut(found, query.limit, lambda leader: leader.place), ledger_size)


@ROUTES.get("/games/{game}/ratings")
async def get_game_ratings(site: Site, game: str) -> GameRatings:
    """What a game did to its players' ratings."""
    await site.games.recent(game)
    await site.follower.settle()
    return GameRatings(await ratings_shown.after_game(site.pool, game))


async def _person(site: Site, name_or_id: str) -> Person:
    if found := await site.directory.find(name_or_id):
        return found
    raise NotFound(what="player")


def _known(ruleset: str) -> str:
    if ruleset not in RULESETS:
        raise NotFound(what="ruleset")
    return ruleset
