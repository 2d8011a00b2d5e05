"""Saying until when one is away, and asking who is."""

from datetime import datetime
from typing import Annotated

from msgspec import Meta, Struct

from events.instant import HOUR, MINUTE
from projections.view import Person
from service.away import Absence, Away
from service.http.routing import Routes
from service.limits import Rate
from service.refusals import BadQuery

ROUTES = Routes("Players")

CHANGES = Rate("changes to being away", 60, HOUR)
READINGS = Rate("readings of who is away", 600, MINUTE)
MOST_ASKED = 200


class Leaving(Struct, frozen=True, forbid_unknown_fields=True):
    until: Annotated[datetime, Meta(tz=True)]


class AwayQuery(Struct, frozen=True):
    players: Annotated[str, Meta(description="Players' ids, with commas between them")] = ""


class Absences(Struct, frozen=True):
    away: list[Absence]


@ROUTES.route("PUT", "/me/away", rate=CHANGES)
async def go_away(away: Away, player: Person, body: Leaving) -> Absence:
    """Say until when I am away. It stops no clock: an opponent or an organiser gives the time."""
    return await away.leave(player.id, body.until)


@ROUTES.route("DELETE", "/me/away", status=204, rate=CHANGES)
async def come_back(away: Away, player: Person) -> None:
    """Say that I am back early."""
    await away.come_back(player.id)


@ROUTES.get("/away", rate=READINGS)
async def list_away(away: Away, player: Person, query: AwayQuery) -> Absences:
    """Those of some players who are away now. It needs a token, so that holidays are not on the open web."""
    asked = query.players.split(",")
    if len(asked) > MOST_ASKED:
        raise BadQuery(why=f"`players` names more than {MOST_ASKED}")
    return Absences(await away.among(asked))
