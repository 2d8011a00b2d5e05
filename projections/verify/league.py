"""Plays a league again through its rules: the sign-ups, and every promotion from the tables that it cites."""

from typing import assert_never, cast

from msgspec.structs import asdict, replace

from events.event import Event
from events.game import GameCreated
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
from games.league import seasons
from games.league.commands import Command, Found, OrderNewcomers, Reschedule, StartSeason
from games.league.decide import decide
from games.league.evolve import fold
from games.league.state import League
from games.refusals import UnknownRuleset, UnknownRulesVersion
from games.tournament.commands import Appoint, CallOff, Describe, Enter, Invite, Remove, Withdraw
from games.tournament.deal import game_on
from projections.signers import signers
from projections.verify.links import Link, is_hash
from projections.verify.tape import Tape, WordLists, require, ruled_on
from projections.verify.terms import require_well_formed
from projections.verify.verdict import Faulty, Findings, Remark, brief


def replay_league(tape: Tape, word_lists: WordLists, found: Findings) -> None:
    terms = cast("LeagueCreated", tape.links[0].event)
    league: League | None = None
    for link in tape.appends():
        with ruled_on(link):
            if league is None:
                events = _founded(terms, link, tape)
            else:
                events = decide(league, _command_behind(link, tape), link.envelope.at)
        tape.expect(events, terms.opened.secret if terms.opened else None)
        league = fold(events, league)
    _remark_on(fold([], league), tape, found)


def _founded(terms: LeagueCreated, link: Link, tape: Tape) -> list[Event]:
    for text in terms.name, terms.description:
        _require_hash(text, link)
    at, by = link.envelope.at, terms.organiser
    require_well_formed(GameCreated(**asdict(terms.games), seats=2, creator=by, invited=(), expires=at))
    games = game_on(terms.games, terms.organiser, terms.opened.secret if terms.opened else None)
    first = _sign_up_after(link, tape)
    command = Found(
        games=replace(games, format=terms.format),
        name=terms.name,
        starts=first.starts,
        season_seconds=terms.season_seconds,
        break_seconds=terms.break_seconds,
        division_size=terms.division_size,
        promoted=terms.promoted,
        cycles=terms.cycles,
        forfeit_spread=terms.forfeit_spread,
        invitation_only=terms.invitation_only,
        description=terms.description,
        co_organisers=terms.co_organisers,
        commitments=first.commitments,
    )
    try:
        if terms.rules > seasons.RULES:
            raise UnknownRulesVersion(name="leagues", version=str(terms.rules))
        return seasons.found(command, link.envelope.at)
    except (UnknownRuleset, UnknownRulesVersion) as unknown:
        raise Faulty("unreadable", 1, f"{unknown} The record may come from a later release.") from None


def _command_behind(link: Link, tape: Tape) -> Command:
    if not isinstance(event := link.event, LeagueEvent) or isinstance(event, LeagueCreated | SignUpOpened):
        raise Faulty("rule", link.seq, "No decision of a league begins like this.", link.envelope.type)
    match event:
        case MemberSignedUp():
            return Enter(event.player, event.entropy, tape.claim(event.signed))
        case MemberWithdrew():
            return Withdraw(event.player, tape.claim(event.signed))
        case MembersInvited():
            return Invite(event.by, event.players)
        case MemberRemoved():
            return Remove(event.by, event.player)
        case NewcomersOrdered():
            return OrderNewcomers(event.by, event.players)
        case SeasonRescheduled():
            return Reschedule(event.by, event.starts, event.ends)
        case SeasonPutOff():
            return StartSeason(None)
        case SeasonStarted():
            streams = tuple(division.stream for division in event.divisions)
            require(event.words is None or is_hash(event.words), link, "A word list is named by a hash.")
            commitments = _sign_up_after(link, tape).commitments
            return StartSeason(event.by, event.tables, streams, commitments, event.words)
        case LeagueDescribed():
            _require_hash(event.description, link)
            return Describe(event.by, event.description)
        case LeagueReorganised():
            return Appoint(event.by, event.organiser, event.co_organisers, event.arbiter)
        case LeagueClosed():
            return CallOff(event.by)
        case _:
            assert_never(event)


def _sign_up_after(link: Link, tape: Tape) -> SignUpOpened:
    following = tape.ahead(1)
    if following is None or not isinstance(following.event, SignUpOpened):
        raise Faulty("rule", link.seq + 1, "The sign-up for the next season must open here, and does not.")
    return following.event


def _require_hash(text: str | None, link: Link) -> None:
    require(text is None or is_hash(text), link, "An event holds only the hash of a name or a description.")


def _remark_on(league: League, tape: Tape, found: Findings) -> None:
    state = "open" if league.coming else "closed"
    found.summary = brief(
        f"A league of {league.terms.games.ruleset}, {state} (seasons: {len(league.seasons)})."
    )
    used = signers(link.event for link in tape.links)
    found.players, found.signers = tuple(used), tuple(used.values())
    found.checked.append(Remark("rules", "Every sign-up, promotion and relegation follows the rules."))
    if any(isinstance(link.event, LeagueReorganised) and link.event.arbiter for link in tape.links):
        detail = "One record cannot show that an arbiter held that office. An audit of the server does."
        found.unchecked.append(Remark("arbiter", detail))
    if league.seasons:
        detail = "Its divisions have records of their own, and their tables were taken as cited."
        found.unchecked.append(Remark("cited_tables", f"{detail} `vortejo audit` works them out."))
