"""What clients send about leagues, and how it becomes a command."""

from typing import Annotated, cast

from msgspec import Meta, Struct
from msgspec.structs import replace

from events.event import PlayerId
from events.formats import SIGNED_FORMAT
from events.instant import DAY, Instant
from games.commands import DEFAULT_MOVE_SECONDS
from games.league.commands import Found, Reschedule
from games.league.divisions import MOST_DIVISIONS
from games.league.seasons import LARGEST_DIVISION
from service.play.new_games import Name, NewGames, Who
from service.tournaments.requests import (
    Organisers,
    StartTime,
    clean_description,
    clean_title,
    end_time,
    start_time,
)


class NewLeague(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    ruleset: Name
    starts: Annotated[StartTime, Meta(description="Of the first season")]
    season_seconds: int = 56 * DAY
    break_seconds: Annotated[int, Meta(description="From a season's end to the next one's start")] = 14 * DAY
    division_size: int = 12
    promoted: Annotated[int, Meta(description="How many go up from a division, and down from it")] = 2
    cycles: Annotated[int, Meta(description="How often everyone in a division meets")] = 1
    move_seconds: int = DEFAULT_MOVE_SECONDS
    bank_seconds: int = 3 * DAY
    forfeit_spread: Annotated[int, Meta(description="The least spread of a forfeit")] = 50
    rated: bool = True
    rate_unplayed: Annotated[bool, Meta(description="Rate a game even if its loser never moved")] = False
    dictionary: Annotated[Name | None, Meta(description="By default, the ruleset's own")] = None
    options: dict[Name, Name] = {}
    invitation_only: bool = False
    description: str = ""
    co_organisers: Annotated[Organisers, Meta(description="Players' names")] = ()


class Dating(Struct, frozen=True, forbid_unknown_fields=True):
    starts: StartTime
    ends: StartTime


class Ordering(Struct, frozen=True, forbid_unknown_fields=True):
    players: Annotated[
        tuple[Who, ...], Meta(max_length=MOST_DIVISIONS * LARGEST_DIVISION, description="Strongest first")
    ]


class Starting(Struct, frozen=True, forbid_unknown_fields=True):
    season: Annotated[int, Meta(description="Its number, so that a repeated request starts no other")]


async def founding(new_games: NewGames, organiser: PlayerId, body: NewLeague) -> Found:
    games = await new_games.creation(
        organiser, body.ruleset, body.dictionary, body.options, body.move_seconds
    )
    games = replace(games, bank_seconds=body.bank_seconds, rated=body.rated, rate_unplayed=body.rate_unplayed)
    return Found(
        games=replace(games, format=SIGNED_FORMAT),
        name=clean_title(body.name),
        starts=_instant(body.starts),
        season_seconds=body.season_seconds,
        break_seconds=body.break_seconds,
        division_size=body.division_size,
        promoted=body.promoted,
        cycles=body.cycles,
        forfeit_spread=body.forfeit_spread,
        invitation_only=body.invitation_only,
        description=clean_description(body.description),
        co_organisers=await new_games.invited_ids(organiser, body.co_organisers),
    )


def rescheduling(by: PlayerId, body: Dating) -> Reschedule:
    return Reschedule(by, _instant(body.starts), cast(Instant, end_time(body.ends)))


def _instant(given: StartTime) -> Instant:
    return cast(Instant, start_time(given))
