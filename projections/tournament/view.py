"""A tournament as a list shows it, and as its own page does."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from events.event import PlayerId
from events.formats import FIRST_FORMAT
from events.game import WordListPin
from events.instant import Instant
from events.tournament import Division, Firsts, System
from games.state import Status
from games.tournament import late_entry
from games.tournament.organising import planned_rounds
from games.tournament.standings import Standing, winners
from games.tournament.state import Tournament
from projections.tournament.tables import CrossRow, Presence, RoundView, StandingView, presence
from projections.view import ERASED, Names, Person, person

Part: TypeAlias = Literal["invited", Presence]


class ListedTournament(Struct, frozen=True, kw_only=True):
    id: str
    name: str
    status: Status
    seq: int
    organiser: Person
    system: System
    together: Annotated[bool, Meta(description="Whether all rounds start at once")]
    invitation_only: bool
    ruleset: str
    dictionary: WordListPin
    options: dict[str, str]
    move_seconds: int
    starts: Annotated[Instant | None, Meta(description="When it starts by itself, if still open then")]
    entrant_count: int
    round: Annotated[int, Meta(description="The latest to have started, or 0")]
    planned_rounds: Annotated[int, Meta(description="While open, for the entrants so far")]
    format: int = FIRST_FORMAT
    bank_seconds: int = 0
    rated: bool = True
    rate_unplayed: bool = True
    firsts: Firsts = "drawn"
    cycles: int = 1
    forfeit_spread: int = 0
    round_seconds: int | None = None
    ends: Annotated[Instant | None, Meta(description="With any postponements")] = None
    co_organisers: list[Person] = []
    league: Division | None = None


class FoundTournament(ListedTournament, frozen=True, kw_only=True):
    part: Annotated[Part | None, Meta(description="Of the player whose list this is")]


class Entrant(Struct, frozen=True, omit_defaults=True):
    player: Person
    status: Presence
    locked_to: Annotated[str | None, Meta(description="The key of a locked entry")] = None
    late: Annotated[bool, Meta(description="Whether they entered after the start")] = False
    time_given: Annotated[int, Meta(description="The seconds added to their bank in each game")] = 0
    reason: Annotated[str | None, Meta(description="For their disqualification")] = None


class TournamentView(ListedTournament, frozen=True, kw_only=True):
    created: Annotated[str, Meta(description="The hash of the event that commits the server to the deal")]
    entrants: list[Entrant]
    invited: list[Person]
    rounds: Annotated[list[RoundView], Meta(description="Those that have started")]
    standings: list[StandingView]
    cross_table: Annotated[list[CrossRow], Meta(description="In the order of the standings")]
    provisional: Annotated[bool, Meta(description="While a game is to end, or a dispute is open or possible")]
    disputes_until: Annotated[Instant | None, Meta(description="For the games that have ended")]
    head: Annotated[str, Meta(description="The hash of event `seq`")] = ""
    description: str | None = None
    winners: Annotated[list[Person], Meta(description="Once it has ended. Never one who was removed")] = []
    late_guests: Annotated[list[Person], Meta(description="Invited after the start, and awaited")] = []
    declined: Annotated[list[Person], Meta(description="Guests who have declined, and can still join")] = []
    rounds_asked: Annotated[int | None, Meta(description="The `rounds` that it was created with")] = None


def named_in(tournament: Tournament) -> set[PlayerId]:
    return {*tournament.organisers, *tournament.entrants, *tournament.invited}


def part_in(tournament: Tournament, player: PlayerId | None) -> Part | None:
    """A guest who has joined and left again has answered the invitation."""
    if player is None:
        return None
    if player in tournament.entrants:
        return presence(tournament, player)
    if player in tournament.late_guests and late_entry.is_possible(tournament):
        return "invited"
    is_awaited = (
        tournament.status == "open" and player in tournament.invited and player not in tournament.left
    )
    return "invited" if is_awaited else None


def listed(stream: str, tournament: Tournament, name: str | None, names: Names) -> ListedTournament:
    terms = tournament.terms
    return ListedTournament(
        id=stream,
        name=ERASED if name is None else name,
        status=tournament.status,
        seq=tournament.seq,
        organiser=person(tournament.organiser, names),
        system=terms.system,
        together=terms.together,
        invitation_only=terms.invitation_only,
        ruleset=terms.games.ruleset,
        dictionary=terms.games.dictionary,
        options=terms.games.options,
        move_seconds=terms.games.move_seconds,
        starts=tournament.starts,
        entrant_count=len(tournament.entrants),
        round=len(tournament.rounds),
        planned_rounds=_rounds_in_all(tournament),
        format=terms.format,
        bank_seconds=terms.games.bank_seconds,
        rated=terms.games.rated,
        rate_unplayed=terms.games.rate_unplayed,
        firsts=terms.firsts,
        cycles=terms.cycles,
        forfeit_spread=terms.forfeit_spread,
        round_seconds=terms.round_seconds,
        ends=tournament.ends,
        co_organisers=[person(who, names) for who in tournament.co_organisers],
        league=terms.league,
    )


def _rounds_in_all(tournament: Tournament) -> int:
    if tournament.draw is None:
        return planned_rounds(tournament)
    extra = 0 if tournament.is_over else len(late_entry.rounds_to_come(tournament))
    return max(tournament.draw.rounds, len(tournament.rounds)) + extra


def texts_in(tournament: Tournament) -> list[str]:
    """The hashes of those that its page shows, besides its name."""
    reasons = [barred.reason for barred in tournament.disqualified.values()]
    return [tournament.description, *reasons] if tournament.description else reasons


def entrants(tournament: Tournament, texts: Mapping[str, str], names: Names) -> list[Entrant]:
    return [
        Entrant(
            player=person(who, names),
            status=presence(tournament, who),
            locked_to=tournament.locks.get(who),
            late=who in tournament.late,
            time_given=sum(grant.seconds for grant in tournament.grants.values() if grant.player == who),
            reason=texts[barred.reason] if (barred := tournament.disqualified.get(who)) else None,
        )
        for who in tournament.entrants
    ]


def winners_shown(tournament: Tournament, table: Sequence[Standing], names: Names) -> list[Person]:
    return [person(who, names) for who in winners(tournament, table)] if tournament.status == "ended" else []
