"""Profiles, keys, ratings and leaderboards."""

from typing import Annotated

from msgspec import Meta

from projections.players.profile import HeadToHead, PlayerProfile
from projections.players.ratings_shown import Leaderboard
from service.http.routing import Routes
from service.paging import Paging
from service.profiles import EnteredTournaments, GameRatings, Profiles, RatingHistory, UsedKeys

ROUTES = Routes("Players")


class LeaderboardPage(Paging, frozen=True):
    bots: Annotated[bool, Meta(description="Whether accounts that are declared bots take a place")] = True


@ROUTES.get("/players/{name}")
async def get_profile(profiles: Profiles, name: str) -> PlayerProfile:
    """A player's ratings, results, opponents, best plays and keys. An id will do for the name."""
    return await profiles.profile(name)


@ROUTES.get("/players/{name}/ratings/{ruleset}")
async def get_rating_history(profiles: Profiles, name: str, ruleset: str, query: Paging) -> RatingHistory:
    """A player's rating after each game, newest first."""
    return await profiles.rating_history(name, ruleset, query)


@ROUTES.get("/players/{name}/keys")
async def list_player_keys(profiles: Profiles, name: str, query: Paging) -> UsedKeys:
    """The keys that have signed in a player's name, newest first."""
    return await profiles.used_keys(name, query)


@ROUTES.get("/players/{name}/tournaments")
async def list_player_tournaments(profiles: Profiles, name: str, query: Paging) -> EnteredTournaments:
    """The tournaments that a player has entered, with their place, newest first. Divisions are left out."""
    return await profiles.tournaments(name, query)


@ROUTES.get("/players/{name}/against/{opponent}")
async def get_head_to_head(profiles: Profiles, name: str, opponent: str) -> HeadToHead:
    """How one player has done against another."""
    return await profiles.head_to_head(name, opponent)


@ROUTES.get("/leaderboards/{ruleset}")
async def get_leaderboard(profiles: Profiles, ruleset: str, query: LeaderboardPage) -> Leaderboard:
    """Everyone who has a rating at a ruleset, best first."""
    return await profiles.leaderboard(ruleset, query, bots=query.bots)


@ROUTES.get("/games/{game}/ratings")
async def get_game_ratings(profiles: Profiles, game: str) -> GameRatings:
    """What a game did to its players' ratings."""
    return await profiles.ratings_after(game)
