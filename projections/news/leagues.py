"""Who is told of each event of a league."""

from collections.abc import Mapping
from typing import assert_never

from events.event import PlayerId
from events.league import (
    LeagueClosed,
    LeagueCreated,
    LeagueDescribed,
    LeagueEvent,
    LeagueReorganised,
    MemberRemoved,
    MemberSignedUp,
    MembersInvited,
    MemberWithdrew,
    NewcomersOrdered,
    SeasonPutOff,
    SeasonRescheduled,
    SeasonStarted,
    SignUpOpened,
)
from games.league.ladder import Step, step_into
from games.league.state import League
from games.tournament.state import Tournament
from projections.news.items import NewsItem
from projections.news.telling import Teller, without
from projections.news.tournaments import entry_notices, office_notices
from projections.notices import Addressed

_BY_STEP: Mapping[Step, NewsItem] = {
    "joined": "season_joined",
    "promoted": "promoted",
    "relegated": "relegated",
    "stayed": "stayed",
    "left": "left_out",
}


def league_notices(teller: Teller, before: League, event: LeagueEvent, after: League) -> list[Addressed]:
    """For `LeagueCreated`, `before` is what it creates."""
    organisers = before.organisers
    match event:
        case LeagueCreated():
            return office_notices(teller, organisers[:1], organisers, event.organiser)
        case LeagueReorganised():
            return office_notices(teller, organisers, after.organisers, event.by)
        case MembersInvited():
            return teller.tell(event.players, "league_invited", "part", by=event.by, host=event.by)
        case MemberSignedUp():
            return entry_notices(teller, organisers, "signed_up", event.player, event.player)
        case MemberWithdrew():
            return entry_notices(teller, organisers, "signed_off", event.player, event.player)
        case MemberRemoved():
            return _removal(teller, before, event)
        case SeasonRescheduled():
            readers = _concerned(before)
            return teller.tell(readers, "season_moved", _dates(before), by=event.by, starts=event.starts)
        case SeasonPutOff():
            is_short = before.coming is not None and len(before.coming.members) < 2
            news: NewsItem = "season_too_few" if is_short else "season_too_late"
            return teller.tell(_concerned(before), news, _dates(before))
        case SeasonStarted():
            return _season_start(teller, after, event)
        case LeagueClosed():
            concerned = _concerned(before)
            # Once a season has been played, a guest who kept out of it has given their answer.
            guests = without(() if before.seasons else before.invited, concerned)
            return [
                *teller.tell(concerned, "league_closed", _dates(before), by=event.by),
                *teller.tell(guests, "league_closed", "part", by=event.by, host=event.by),
            ]
        case SignUpOpened():
            return []  # The notice of the season's start, in the same append, says so.
        case NewcomersOrdered() | LeagueDescribed():
            return []
        case _:
            assert_never(event)


def sign_up_reminders(teller: Teller, league: League, division: Tournament) -> list[Addressed]:
    """For those who have played a division to its end, and have said nothing of the next season."""
    coming, part = league.coming, division.terms.league
    if coming is None or part is None or coming.number != part.season + 1:
        return []
    readers = without(division.active, [*league.acted, *league.barred])
    return teller.tell(readers, "sign_up_open", _dates(league))


def _season_start(teller: Teller, league: League, started: SeasonStarted) -> list[Addressed]:
    """Each notice replaces its reader's last about that season's dates or sign-up."""
    topic, notices = _topic(started.season), []
    for number, division in enumerate(started.divisions, 1):
        for player in division.players:
            news = _BY_STEP[step_into(league, started.season, player)]
            others = tuple(other for other in division.players if other != player)
            notices += teller.tell([player], news, topic, division=number, people=others)
    playing = [player for division in started.divisions for player in division.players]
    played = [player for table in started.tables for player in table.order]
    left_out = without(played, [*playing, *league.barred])
    watching = without(league.organisers, [*playing, *left_out])
    return [
        *notices,
        *teller.tell(left_out, "left_out", topic, by=started.by),
        *teller.tell(watching, "season_started", topic, by=started.by),
    ]


def _removal(teller: Teller, before: League, removal: MemberRemoved) -> list[Addressed]:
    player, by, organisers = removal.player, removal.by, before.organisers
    if by is None:
        told = entry_notices(teller, organisers, "member_dropped", player, None)
        return [*teller.tell([player], "sign_up_dropped", "part"), *told]
    if player not in _concerned(before):
        return teller.tell([player], "uninvited", "part", by=by, host=by)
    told = entry_notices(teller, organisers, "entrant_removed", player, by)
    return [*teller.tell([player], "barred", "part", by=by), *told]


def _concerned(league: League) -> list[PlayerId]:
    """Those who have signed up, the members of the latest season who still can, and the organisers."""
    signed_up = league.coming.members if league.coming else {}
    members = without([*league.latest.members] if league.latest else [], league.barred)
    return [*dict.fromkeys((*signed_up, *members, *league.organisers))]


def _dates(league: League) -> str:
    return _topic(len(league.seasons) + 1)


def _topic(season: int) -> str:
    return f"season-{season}"
