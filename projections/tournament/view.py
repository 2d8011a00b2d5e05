"""A tournament as a list shows it, and as its own page does."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from events.event import PlayerId
from events.formats import FIRST_FORMAT
from events.game import WordListPin
from events.instant import Instant
from events.tournament import System
from games.state import Status
from games.tournament.organising import planned_rounds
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


class FoundTournament(ListedTournament, frozen=True, kw_only=True):
    part: Annotated[Part | None, Meta(description="Of the player whose list this is")]


class Entrant(Struct, frozen=True, omit_defaults=True):
    player: Person
    status: Presence
    locked_to: Annotated[str | None, Meta(description="The key of a locked entry")] = None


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


def named_in(tournament: Tournament) -> set[PlayerId]:
    return {tournament.terms.organiser, *tournament.entrants, *tournament.invited}


def part_in(tournament: Tournament, player: PlayerId | None) -> Part | None:
    """A guest who has joined and left again has answered the invitation."""
    if player is None:
        return None
    if player in tournament.entrants:
        return presence(tournament, player)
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
        organiser=person(terms.organiser, names),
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
        planned_rounds=tournament.draw.rounds if tournament.draw else planned_rounds(tournament),
        format=terms.format,
    )
