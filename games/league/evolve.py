"""Applies facts to a league. No rule is checked here."""

from collections.abc import Iterable
from typing import assert_never

from msgspec.structs import replace

from events.event import Event, PlayerId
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
from games.league.state import Coming, League, LeagueSeason
from games.tournament.commands import Member


def fold(events: Iterable[Event], league: League | None = None) -> League:
    for event in events:
        league = evolve(league, event)
    if league is None:
        raise ValueError("A league has at least one event.")
    return league


def evolve(league: League | None, event: Event) -> League:
    if league is None:
        if not isinstance(event, LeagueCreated):
            raise ValueError(f"A league begins with LeagueCreated, not {type(event).__name__}.")
        return League(event, event.co_organisers, event.description)
    if not isinstance(event, LeagueEvent) or isinstance(event, LeagueCreated):
        raise ValueError(f"{type(event).__name__} cannot happen in the middle of a league.")
    league = replace(league, seq=league.seq + 1)
    match event:
        case SignUpOpened():
            coming = Coming(event.season, league.seq, event.commitments, event.starts, event.ends)
            return replace(league, coming=coming)
        case SeasonRescheduled():
            return replace(league, coming=replace(_coming(league), starts=event.starts, ends=event.ends))
        case SeasonPutOff():
            return replace(league, coming=replace(_coming(league), starts=None, ends=None))
        case MembersInvited():
            barred = tuple(player for player in league.barred if player not in event.players)
            return replace(league, invited=league.invited + event.players, barred=barred)
        case MemberSignedUp():
            return _signed_up(_acted(league, event.player), event)
        case MemberWithdrew():
            return _without(_acted(league, event.player), event.player)
        case MemberRemoved():
            return _without(_barred(league, event.player) if event.by else league, event.player)
        case NewcomersOrdered():
            return replace(league, coming=replace(_coming(league), newcomer_order=event.players))
        case SeasonStarted():
            return _started(league, event)
        case LeagueDescribed():
            return replace(league, description=event.description)
        case LeagueReorganised():
            return replace(league, successor=event.organiser, co_organisers=event.co_organisers)
        case LeagueClosed():
            return replace(league, coming=None)
        case _:
            assert_never(event)


def _coming(league: League) -> Coming:
    if league.coming is None:
        raise ValueError("The league has no next season.")
    return league.coming


def _acted(league: League, player: PlayerId) -> League:
    return replace(league, acted={**league.acted, player: league.seq})


def _signed_up(league: League, event: MemberSignedUp) -> League:
    coming, player = _coming(league), event.player
    member = Member(player, event.entropy, event.signed.key if event.signed and event.signed.locked else None)
    count = {**coming.sign_ups, player: coming.sign_ups.get(player, 0) + 1}
    return replace(league, coming=replace(coming, members={**coming.members, player: member}, sign_ups=count))


def _without(league: League, player: PlayerId) -> League:
    coming = _coming(league)
    members = {other: member for other, member in coming.members.items() if other != player}
    return replace(league, coming=replace(coming, members=members))


def _barred(league: League, player: PlayerId) -> League:
    invited = tuple(guest for guest in league.invited if guest != player)
    return replace(league, invited=invited, barred=tuple(dict.fromkeys((*league.barred, player))))


def _started(league: League, event: SeasonStarted) -> League:
    coming = _coming(league)
    commitments = coming.commitments[: len(event.divisions)]
    words = event.words or (league.latest.words if league.latest else None)
    season = LeagueSeason(
        event.season, event.ends, league.organisers, coming.members, event.divisions, commitments, words=words
    )
    before = (*league.seasons[:-1], replace(league.latest, tables=event.tables)) if league.latest else ()
    return replace(league, seasons=(*before, season), coming=None, acted={})
