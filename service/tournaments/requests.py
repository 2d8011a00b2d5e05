"""What clients send about tournaments, and how it becomes a command."""

import unicodedata
from datetime import datetime
from typing import Annotated, TypeAlias

from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import replace

from events.event import PlayerId
from events.formats import FIRST_FORMAT, SIGNED_FORMAT
from events.instant import Instant, instant
from events.tournament import Firsts, System
from games.commands import DEFAULT_MOVE_SECONDS
from games.refusals import AgainstRules
from games.signing import Signing
from games.tournament.commands import Organise
from games.tournament.organisers import MOST_CO_ORGANISERS
from games.tournament.organising import MOST_INVITED
from games.tournament.refusals import BadEndTime, BadStartTime
from games.tournament.terms import later_terms
from service.log.texts import clean_text
from service.play.new_games import Format, Name, NewGames, Who

LONGEST_NAME = 100

Guests: TypeAlias = Annotated[tuple[Name, ...], Meta(max_length=MOST_INVITED, description="Players' names")]
Organisers: TypeAlias = Annotated[tuple[Name, ...], Meta(max_length=MOST_CO_ORGANISERS + 1)]
StartTime: TypeAlias = Annotated[datetime, Meta(tz=True)]


class BadTitle(AgainstRules):
    message = "That name cannot be used: {why}."


class NewTournament(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    ruleset: Name
    system: System
    rounds: Annotated[int | None, Meta(description="At most; by default it follows from the entrants")] = None
    together: Annotated[bool, Meta(description="Start all the rounds of a round robin at once")] = False
    starts: Annotated[StartTime | None, Meta(description="By default, when the organiser says")] = None
    invited: Guests = ()
    invitation_only: Annotated[bool | None, Meta(description="By default, whether anyone is invited")] = None
    move_seconds: int = DEFAULT_MOVE_SECONDS
    dictionary: Annotated[Name | None, Meta(description="By default, the ruleset's own")] = None
    options: dict[Name, Name] = {}
    format: Format | UnsetType = UNSET
    bank_seconds: Annotated[int, Meta(description="In each player's bank in each game")] = 0
    rated: bool = True
    rate_unplayed: Annotated[bool, Meta(description="Rate a game even if its loser never moved")] = True
    firsts: Annotated[Firsts, Meta(description="Whether each game draws who begins")] = "drawn"
    cycles: Annotated[int, Meta(description="How often everyone meets in a round robin")] = 1
    forfeit_spread: Annotated[int, Meta(description="The least spread of a forfeit or walkover")] = 0
    round_seconds: Annotated[int | None, Meta(description="Then a round's unfinished games are decided")] = (
        None
    )
    ends: Annotated[StartTime | None, Meta(description="Then all unfinished games are decided")] = None
    description: str = ""
    co_organisers: Annotated[Organisers, Meta(description="Players' names")] = ()


class Withdrawing(Struct, frozen=True, forbid_unknown_fields=True):
    signed: Signing | None = None


class Inviting(Struct, frozen=True, forbid_unknown_fields=True):
    invited: Annotated[Guests, Meta(min_length=1)]


class Scheduling(Struct, frozen=True, forbid_unknown_fields=True):
    starts: Annotated[StartTime | None, Meta(description="Null leaves the start to the organiser")]


class Removing(Struct, frozen=True, forbid_unknown_fields=True):
    player: Who


class Granting(Struct, frozen=True, forbid_unknown_fields=True):
    player: Who
    seconds: Annotated[int, Meta(description="Added to their bank in each game")]


class Postponing(Struct, frozen=True, forbid_unknown_fields=True):
    seconds: Annotated[int, Meta(description="Added to the end, and to the time of each round under way")]


class Disqualifying(Struct, frozen=True, forbid_unknown_fields=True):
    player: Who
    reason: Annotated[str, Meta(description="Anyone can read it")]


class Describing(Struct, frozen=True, forbid_unknown_fields=True):
    description: Annotated[str, Meta(description="Plain text. An empty one removes it")]


class Appointing(Struct, frozen=True, forbid_unknown_fields=True):
    add: Annotated[Organisers, Meta(description="The names of new co-organisers")] = ()
    remove: Annotated[Organisers, Meta(description="Names or ids")] = ()
    hand_to: Annotated[Name | None, Meta(description="The name of the next organiser")] = None


class Extending(Struct, frozen=True, forbid_unknown_fields=True):
    seconds: Annotated[int, Meta(description="Added to each deadline")]
    reason: Annotated[str, Meta(description="Anyone can read it")]
    game: Annotated[Name | None, Meta(description="By default, every game in play")] = None


async def organising(new_games: NewGames, organiser: PlayerId, body: NewTournament) -> Organise:
    games = await new_games.creation(
        organiser, body.ruleset, body.dictionary, body.options, body.move_seconds
    )
    games = replace(games, bank_seconds=body.bank_seconds, rated=body.rated, rate_unplayed=body.rate_unplayed)
    command = Organise(
        games=games,
        name=clean_title(body.name),
        system=body.system,
        rounds=body.rounds,
        together=body.together,
        invitation_only=bool(body.invited) if body.invitation_only is None else body.invitation_only,
        invited=await new_games.invited_ids(organiser, body.invited),
        starts=start_time(body.starts),
        firsts=body.firsts,
        cycles=body.cycles,
        forfeit_spread=body.forfeit_spread,
        round_seconds=body.round_seconds,
        ends=end_time(body.ends),
        description=clean_description(body.description),
        co_organisers=await new_games.invited_ids(organiser, body.co_organisers),
    )
    implied = SIGNED_FORMAT if later_terms(command) else FIRST_FORMAT
    return replace(command, games=replace(games, format=implied if body.format is UNSET else body.format))


def start_time(given: datetime | None) -> Instant | None:
    try:
        return instant(given) if given else None
    except OverflowError:
        raise BadStartTime(starts=str(given)) from None


def end_time(given: datetime | None) -> Instant | None:
    try:
        return start_time(given)
    except BadStartTime:
        raise BadEndTime(ends=str(given)) from None


def clean_title(typed: str) -> str:
    name = unicodedata.normalize("NFC", " ".join(typed.split()))
    if not 1 <= len(name) <= LONGEST_NAME:
        raise BadTitle(why=f"a tournament's name has from 1 to {LONGEST_NAME} characters")
    for sign in name:
        # Emoji and Persian need the two joiners.
        if unicodedata.category(sign) in ("Cc", "Cf") and sign not in "\u200c\u200d":
            raise BadTitle(why=f"it holds the invisible character U+{ord(sign):04X}")
    return name


def clean_description(typed: str) -> str | None:
    return clean_text("description", typed) if typed.strip() else None
