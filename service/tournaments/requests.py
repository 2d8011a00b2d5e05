"""What clients send about tournaments, and how it becomes a command."""

import unicodedata
from datetime import datetime
from typing import Annotated, TypeAlias

from msgspec import Meta, Struct
from msgspec.structs import replace

from events.event import PlayerId
from events.formats import FIRST_FORMAT
from events.instant import Instant, instant
from events.tournament import System
from games.commands import DEFAULT_MOVE_SECONDS
from games.refusals import AgainstRules
from games.signing import Signing
from games.tournament.commands import Organise
from games.tournament.organising import MOST_INVITED
from games.tournament.refusals import BadStartTime
from service.play.new_games import Format, Name, NewGames

LONGEST_NAME = 100

Guests: TypeAlias = Annotated[tuple[Name, ...], Meta(max_length=MOST_INVITED, description="Players' names")]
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
    format: Format = FIRST_FORMAT


class Withdrawing(Struct, frozen=True, forbid_unknown_fields=True):
    signed: Signing | None = None


class Inviting(Struct, frozen=True, forbid_unknown_fields=True):
    invited: Annotated[Guests, Meta(min_length=1)]


class Scheduling(Struct, frozen=True, forbid_unknown_fields=True):
    starts: Annotated[StartTime | None, Meta(description="Null leaves the start to the organiser")]


class Removing(Struct, frozen=True, forbid_unknown_fields=True):
    player: Annotated[Name, Meta(description="A name or an id")]


class Extending(Struct, frozen=True, forbid_unknown_fields=True):
    seconds: Annotated[int, Meta(description="Added to each deadline")]
    reason: Annotated[str, Meta(description="Anyone can read it")]
    game: Annotated[Name | None, Meta(description="By default, every game in play")] = None


async def organising(new_games: NewGames, organiser: PlayerId, body: NewTournament) -> Organise:
    games = await new_games.creation(
        organiser, body.ruleset, body.dictionary, body.options, body.move_seconds
    )
    return Organise(
        games=replace(games, format=body.format),
        name=_clean_title(body.name),
        system=body.system,
        rounds=body.rounds,
        together=body.together,
        invitation_only=bool(body.invited) if body.invitation_only is None else body.invitation_only,
        invited=await new_games.invited_ids(organiser, body.invited),
        starts=start_time(body.starts),
    )


def start_time(given: datetime | None) -> Instant | None:
    try:
        return instant(given) if given else None
    except OverflowError:
        raise BadStartTime(starts=str(given)) from None


def _clean_title(typed: str) -> str:
    name = unicodedata.normalize("NFC", " ".join(typed.split()))
    if not 1 <= len(name) <= LONGEST_NAME:
        raise BadTitle(why=f"a tournament's name has from 1 to {LONGEST_NAME} characters")
    for sign in name:
        # Emoji and Persian need the two joiners.
        if unicodedata.category(sign) in ("Cc", "Cf") and sign not in "\u200c\u200d":
            raise BadTitle(why=f"it holds the invisible character U+{ord(sign):04X}")
    return name
