"""Plays a tournament again through its rules: the entries, the draw and every pairing."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import assert_never, cast

from msgspec.structs import asdict, replace

from events.event import Event, PlayerId, find_event
from events.formats import SIGNED_FORMAT
from events.game import GameCreated
from events.tournament import (
    DealOpened,
    DecisionsPostponed,
    EntrantDisqualified,
    EntrantGivenTime,
    EntrantJoined,
    EntrantRemoved,
    EntrantsInvited,
    EntrantWithdrew,
    GamesDecided,
    OrganisersChanged,
    RoundStarted,
    StartScheduled,
    TournamentCancelled,
    TournamentCreated,
    TournamentDescribed,
    TournamentEnded,
    TournamentEvent,
    TournamentStarted,
)
from games.deal import NO_ENTROPY
from games.refusals import UnknownRuleset, UnknownRulesVersion
from games.signing import is_key
from games.tournament import commands, organising
from games.tournament.deal import game_on
from games.tournament.decide import decide
from games.tournament.evolve import fold
from games.tournament.state import Tournament
from projections.signers import actions, signers
from projections.verify.links import Link, is_hash
from projections.verify.stepping_in import remark_on_stepping_in
from projections.verify.tape import Tape, WordLists, require, ruled_on
from projections.verify.terms import require_well_formed
from projections.verify.verdict import Fault, Faulty, Findings, Remark, brief
from projections.verify.who_moved import remark_on_signers


def replay_tournament(tape: Tape, word_lists: WordLists, found: Findings) -> None:
    terms = cast("TournamentCreated", tape.links[0].event)
    if not terms.opened and any(isinstance(link.event, DealOpened) for link in tape.links):
        detail = "The deal is open, but its secret is not given, so it cannot be checked. Download it again."
        found.faults.append(Fault("withheld", 1, detail))
    tournament: Tournament | None = None
    for link in tape.appends():
        with ruled_on(link):
            if tournament is None:
                events = _created(terms, link, tape)
            else:
                events = decide(tournament, _command_behind(link, tournament, tape), link.envelope.at)
        tape.expect(events, terms.opened.secret if terms.opened else None)
        tournament = fold(events, tournament)
    _remark_on(fold([], tournament), found)
    _remark_on_entries(fold([], tournament), tape, found)
    remark_on_stepping_in(fold([], tournament), tape.links, found)


def _created(terms: TournamentCreated, link: Link, tape: Tape) -> list[Event]:
    require(is_hash(terms.name), link, "A tournament's name must be given as a hash.")
    game = GameCreated(
        **asdict(terms.games),
        seats=2,
        creator=terms.organiser,
        invited=(),
        expires=link.envelope.at,
        opened=terms.opened,
    )
    require_well_formed(game)
    games = game_on(terms.games, terms.organiser, terms.opened.secret if terms.opened else None)
    command = commands.Organise(
        games=replace(games, format=terms.format),
        name=terms.name,
        system=terms.system,
        rules=terms.rules,
        rounds=terms.rounds,
        together=terms.together,
        invitation_only=terms.invitation_only,
        invited=terms.invited,
        starts=terms.starts,
        firsts=terms.firsts,
        cycles=terms.cycles,
        forfeit_spread=terms.forfeit_spread,
        round_seconds=terms.round_seconds,
        ends=terms.ends,
        description=None if terms.description is None else _text_hash(terms.description, link),
        co_organisers=terms.co_organisers,
    )
    if terms.league:
        command = _as_division(replace(command, league=terms.league), tape)
    try:
        return organising.create(command, link.envelope.at)
    except (UnknownRuleset, UnknownRulesVersion) as unknown:
        raise Faulty("unreadable", 1, f"{unknown} The record may come from a later release.") from None


def _as_division(command: commands.Organise, tape: Tape) -> commands.Organise:
    """Only the league's record can tell whether these are the right members, with their own keys."""
    events = [link.event for link in tape.links[1:]]
    entries = cast("list[EntrantJoined]", list(takewhile(lambda it: isinstance(it, EntrantJoined), events)))
    members = (
        commands.Member(it.player, it.entropy, it.key if is_key(it.key or "") else None) for it in entries
    )
    draw = find_event(events, TournamentStarted)
    return replace(command, members=tuple(members), seed=draw.seed if draw else None)


def _text_hash(text: str, link: Link) -> str:
    require(is_hash(text), link, "An event holds only the hash of a description or a reason.")
    return text


def _request(request: str | None, link: Link) -> str | None:
    require(request is None or is_hash(request), link, "A request is named by a hash.")
    return request


def _postponing(event: DecisionsPostponed, link: Link, tape: Tape) -> commands.Command:
    if event.by is not None:
        return commands.Postpone(event.by, event.seconds, _request(event.request, link))
    if event.down is None or event.down.since < tape.links[0].envelope.at:
        detail = "The server postpones only for an outage in the tournament's own time."
        raise Faulty("rule", link.seq, detail)
    return commands.GiveBack(event.seconds, event.down)


def _command_behind(link: Link, tournament: Tournament, tape: Tape) -> commands.Command:
    organiser = tournament.organiser
    if not isinstance(event := link.event, TournamentEvent):
        raise _uncaused(link)
    match event:
        case EntrantsInvited():
            return commands.Invite(event.by or organiser, event.players)
        case StartScheduled():
            return commands.Schedule(event.by or organiser, event.starts)
        case EntrantJoined():
            return commands.Enter(event.player, event.entropy, tape.claim(event.signed))
        case EntrantWithdrew():
            return commands.Withdraw(event.player, tape.claim(event.signed))
        case EntrantRemoved():
            return commands.Remove(None if event.suspended else event.by or organiser, event.player)
        case EntrantDisqualified():
            return commands.Disqualify(event.by, event.player, _text_hash(event.reason, link))
        case EntrantGivenTime():
            return commands.GrantTime(event.by, event.player, event.seconds, _request(event.request, link))
        case DecisionsPostponed():
            return _postponing(event, link, tape)
        case TournamentDescribed():
            return commands.Describe(
                event.by, None if event.description is None else _text_hash(event.description, link)
            )
        case OrganisersChanged():
            return commands.Appoint(event.by, event.organiser, event.co_organisers, event.arbiter)
        case GamesDecided() if event.by is not None and event.leaver is not None:
            return commands.CountForfeits(event.by, event.leaver, event.results)
        case GamesDecided():
            return commands.Adjudicate(event.results)
        case TournamentStarted():
            return commands.Start(event.by, event.seed)
        case TournamentCancelled():
            return commands.Start(None) if event.by is None else commands.CallOff(event.by)
        case RoundStarted():
            return commands.StartRound(event.results, tuple(game.stream for game in event.games))
        case TournamentEnded() if link.envelope.last and (tournament.decided or tournament.disqualified):
            return commands.Conclude(event.results, games_run_on=True)
        case TournamentEnded() if (following := tape.ahead(1)) and isinstance(following.event, DealOpened):
            return commands.Conclude(following.event.results)
        case DealOpened():
            return commands.Conclude(event.results)
        case TournamentCreated() | TournamentEnded():
            raise _uncaused(link)
        case _:
            assert_never(event)


def _uncaused(link: Link) -> Faulty:
    return Faulty("rule", link.seq, "No decision of a tournament begins like this.", link.envelope.type)


def _remark_on(tournament: Tournament, found: Findings) -> None:
    match tournament.terms.system:
        case "swiss":
            system = "A Swiss tournament"
        case "round-robin":
            system = "A round robin"
        case _:
            assert_never(tournament.terms.system)
    counts = f"entrants: {len(tournament.entrants)}, rounds: {len(tournament.rounds)}"
    found.summary = brief(f"{system} of {tournament.terms.games.ruleset}, {tournament.status} ({counts}).")
    found.players = tournament.order
    found.checked.append(Remark("rules", "Every entry, departure and pairing follows the rules."))
    if tournament.draw and tournament.secret:
        found.checked.append(
            Remark("deal", "The draw comes from the sealed secret and the entrants' entropy.")
        )
    if not tournament.secret:
        detail = "The tournament's secret is still sealed, so its draw was taken as recorded."
        found.unchecked.append(Remark("tournament_sealed", detail))
    if tournament.games:
        detail = "Its games have records of their own, and their results were taken as cited."
        found.unchecked.append(Remark("cited_results", f"{detail} `vortejo audit` compares them."))
    if tournament.draw and set(tournament.entropy) == {NO_ENTROPY}:
        detail = "No entrant sent entropy, so the operator could have chosen the draw and the deals."
        found.notes.append(Remark("no_entrant_entropy", detail))


def _remark_on_entries(tournament: Tournament, tape: Tape, found: Findings) -> None:
    used = signers(link.event for link in tape.links)
    found.signers = tuple(used.get(player, ()) for player in tournament.order)
    if tournament.terms.format >= SIGNED_FORMAT:
        for player, uses in used.items():
            # An earlier entry may have had another key, so a lock says less here than in a game.
            lock = tournament.locks.get(player) if len(uses) == 1 else None
            remark_on_signers(f"entrant {brief(player, 60)}", uses, lock, found)
        found.unchecked += _dropped_locks(tape.links)


def _dropped_locks(links: Sequence[Link]) -> Iterator[Remark]:
    """The latest entry governs, and the operator can make room for one by removing the entrant."""
    locks: dict[PlayerId, str] = {}
    for action in actions(link.event for link in links):
        signed, lock = action.signed, locks.pop(action.player, None)
        if lock and (signed is None or signed.key != lock):
            detail = (
                f"Entrant {brief(action.player, 60)} had a locked entry, was removed, and was entered again "
                f"without that key (event {action.seq}). Only they can tell whether that was their doing."
            )
            yield Remark("lock_dropped", detail, action.seq)
        if signed and signed.locked:
            locks[action.player] = signed.key
