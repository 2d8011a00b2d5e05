"""Who is told of each event of a tournament, apart from its rounds and its final places."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import assert_never

from events.event import Event, PlayerId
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
    Pairing,
    RoundStarted,
    StartScheduled,
    TournamentCancelled,
    TournamentCreated,
    TournamentDescribed,
    TournamentEnded,
    TournamentEvent,
    TournamentStarted,
)
from games.tournament.evolve import evolve
from games.tournament.state import Tournament
from projections.news.items import NewsItem
from projections.news.places import PLACE, is_sent_away
from projections.news.rounds import opponents_in
from projections.news.telling import Facts, Teller, without
from projections.notices import Addressed, DecidedGames
from projections.tournament.view import part_in

Hosts = Mapping[
    PlayerId, PlayerId
]  # who last invited each guest. A guest who is left out hears of no cancellation.

_BY_RANKS: Mapping[tuple[int, int], NewsItem] = {
    (1, 2): "decided_won",
    (1, 1): "decided_drawn",
    (2, 1): "decided_lost",
}


def event_notices(
    teller: Teller, before: Tournament, event: TournamentEvent, hosts: Hosts
) -> list[Addressed]:
    """For `TournamentCreated`, `before` is what it creates. A league tells of what it does in a division."""
    organisers, in_league = before.organisers, before.terms.league is not None
    match event:
        case TournamentCreated() | OrganisersChanged() | EntrantJoined() | TournamentStarted() if in_league:
            return []
        case TournamentCreated():
            return office_notices(teller, organisers[:1], organisers, event.organiser)
        case OrganisersChanged():
            return office_notices(teller, organisers, (event.organiser, *event.co_organisers), event.by)
        case StartScheduled():
            news: NewsItem = "rescheduled" if event.starts else "unscheduled"
            by = event.by or before.organiser
            return teller.tell(_concerned(before), news, "start", by=by, starts=event.starts)
        case EntrantJoined():
            return entry_notices(teller, organisers, "entered", event.player, event.player)
        case EntrantWithdrew():
            return entry_notices(teller, organisers, "withdrew", event.player, event.player)
        case EntrantRemoved():
            return _removal(teller, before, event, hosts)
        case EntrantDisqualified():
            return _disqualification(teller, before, event)
        case EntrantGivenTime():
            return teller.tell([event.player], "in_every_game", by=event.by, seconds=event.seconds)
        case TournamentStarted():
            # Entrants hear of it with their first round.
            return teller.tell(without(organisers, event.order), "started", by=event.by)
        case DecisionsPostponed():
            news, limit = "postponed" if event.by else "outage_given_back", evolve(before, event).time_limit
            return teller.tell(
                _concerned(before), news, "limit", by=event.by, seconds=event.seconds, deadline=limit
            )
        case GamesDecided():
            return _decisions(teller, before, event)
        case TournamentEnded():
            placed = [player for player in before.order if not is_sent_away(before, player)]
            return teller.tell(without((*organisers, *before.order), placed), "ended")
        case TournamentCancelled():
            return _cancellation(teller, before, event, hosts)
        case EntrantsInvited() | RoundStarted() | TournamentDescribed() | DealOpened():
            return []
        case _:
            assert_never(event)


def most_readers(tournament: Tournament, event: Event) -> int:
    """Of an organiser's act that is told to many. `tournament` is as the event leaves it."""
    match event:
        case StartScheduled() | DecisionsPostponed():
            return len(_concerned(tournament))
        case TournamentCancelled():
            return len({*_concerned(tournament), *tournament.invited})
        case EntrantDisqualified():
            return len({*tournament.order, *tournament.organisers})
    return 0


def office_notices(
    teller: Teller, before: Sequence[PlayerId], after: Sequence[PlayerId], by: PlayerId | None
) -> list[Addressed]:
    """Each of the two lists begins with whoever is in charge."""
    heirs = without(after[:1], before[:1])
    changes: dict[NewsItem, list[PlayerId]] = {
        "handed_over": heirs,
        "appointed": without(after[1:], before),
        "dismissed": without(before, after),
    }
    staying = [player for player in without(before, heirs) if player in after]
    return [
        *(it for news, who in changes.items() for it in teller.tell(who, news, "office", by=by, host=by)),
        *teller.tell(staying, "organisers_changed", "organisers", by=by, people=tuple(after)),
    ]


def entry_notices(
    teller: Teller,
    organisers: Sequence[PlayerId],
    news: NewsItem,
    player: PlayerId,
    by: PlayerId | None,
    reason: str | None = None,
) -> list[Addressed]:
    """Only the latest about each entrant stays, so that nobody can fill an inbox by coming and going."""
    readers = without(organisers, [player])
    return teller.tell(readers, news, f"entry-{player}", people=(player,), by=by, reason=reason)


def _removal(teller: Teller, before: Tournament, removal: EntrantRemoved, hosts: Hosts) -> list[Addressed]:
    player = removal.player
    if removal.suspended:
        told = entry_notices(teller, before.organisers, "entrant_suspended", player, None)
        return [*teller.tell([player], "suspended", "part"), *told]
    by = removal.by or before.organiser
    if player in before.active:
        told = entry_notices(teller, before.organisers, "entrant_removed", player, by)
        return [
            *teller.tell([player], "removed", "part", by=by, games=_games_of(before.games, player)),
            *told,
        ]
    awaited = [player] if part_in(before, player) == "invited" else []
    return teller.tell(awaited, "uninvited", "part", by=by, host=hosts.get(player))


def _disqualification(teller: Teller, before: Tournament, barred: EntrantDisqualified) -> list[Addressed]:
    player, by, reason = barred.player, barred.by, barred.reason
    walked_over = [it.winner for played in before.rounds for it in played.walkovers if it.absent == player]
    met = without([*opponents_in(before.rounds).get(player, ()), *walked_over], [*before.disqualified])
    # After the end it must replace any notice that they won, even if it is their own act.
    own_by = None if by == player and before.status == "ended" else by
    own = [game for game in before.games if player in game.players]
    return [
        *teller.tell([player], "disqualified", PLACE, by=own_by, reason=reason, games=_games_of(own, player)),
        *(
            notice
            for other in met
            for notice in teller.tell(
                [other], "annulled", people=(player,), by=by, games=_games_of(own, other)
            )
        ),
        *entry_notices(teller, without(before.organisers, met), "entrant_disqualified", player, by, reason),
    ]


def _games_of(games: Sequence[Pairing], player: PlayerId) -> tuple[str, ...]:
    return tuple(game.stream for game in games if player in game.players)


def _decisions(teller: Teller, before: Tournament, decided: GamesDecided) -> list[Addressed]:
    """One notice for each player, however many of their games it decides."""
    seated = {game.stream: game.players for game in before.games}
    outcomes: defaultdict[PlayerId, list[tuple[str, PlayerId, NewsItem]]] = defaultdict(list)
    for result in decided.results:
        players = seated[result.stream]
        for seat, player in enumerate(players):
            ranks = result.ranks[seat], result.ranks[1 - seat]
            outcomes[player].append((result.stream, players[1 - seat], _BY_RANKS[ranks]))
    notices = []
    for player, games in outcomes.items():
        streams, others, verdicts = zip(*games, strict=True)
        facts = Facts(people=tuple(dict.fromkeys(others)), by=decided.by, games=streams)
        news: NewsItem = verdicts[0]
        if decided.leaver:
            news = "forfeit_lost" if player == decided.leaver else "forfeit_won"
        elif len(games) > 1:
            news = "decided_several"
            facts["tally"] = DecidedGames(
                *map(verdicts.count, ("decided_won", "decided_drawn", "decided_lost"))
            )
        if news in ("decided_won", "forfeit_won") and is_sent_away(before, player):
            news = "decided"
        notices += teller.tell([player], news, **facts)
    return notices


def _cancellation(
    teller: Teller, before: Tournament, cancelled: TournamentCancelled, hosts: Hosts
) -> list[Addressed]:
    news: NewsItem = "too_few" if cancelled.reason == "too-few" else "cancelled"
    concerned = _concerned(before)
    notices = teller.tell(concerned, news, "start", by=cancelled.by)
    for guest in without(before.invited, concerned):
        if guest in hosts and part_in(before, guest) == "invited":
            notices += teller.tell([guest], news, "start", by=cancelled.by, host=hosts[guest])
    return notices


def _concerned(tournament: Tournament) -> list[PlayerId]:
    return [*dict.fromkeys((*tournament.active, *tournament.organisers))]
