"""A league as a list shows it, and as its own page does."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from events.event import PlayerId
from events.game import WordListPin
from events.instant import Instant
from events.league import FinalTable
from games.league.decide import decide
from games.league.ladder import newcomers, next_divisions
from games.league.membership import is_welcome
from games.league.state import League
from games.refusals import Refusal
from games.tournament.commands import Enter
from projections.players.ratings import Rating
from projections.view import Names, Person, person

LeagueDeed: TypeAlias = Literal[
    "join",
    "withdraw",
    "invite",
    "remove",
    "order",
    "schedule",
    "start",
    "describe",
    "appoint",
    "step_down",
    "close",
    "replace_organiser",
]
# A `member` plays in the latest season. Both they and an `invited` player can still sign up.
Prospect: TypeAlias = Literal["signed_up", "member", "invited"]


class NextSeason(Struct, frozen=True):
    season: int
    starts: Annotated[Instant | None, Meta(description="Null while it is put off")]
    ends: Instant | None
    signed_up: int


class ListedLeague(Struct, frozen=True, kw_only=True):
    id: str
    name: str
    seq: int
    format: int
    organiser: Person
    co_organisers: list[Person]
    invitation_only: bool
    ruleset: str
    dictionary: WordListPin
    options: dict[str, str]
    move_seconds: int
    bank_seconds: int
    rated: bool
    rate_unplayed: bool
    cycles: int
    forfeit_spread: int
    division_size: int
    promoted: int
    season_seconds: int
    break_seconds: int
    season: Annotated[int, Meta(description="The latest to have started, or 0")]
    member_count: Annotated[int, Meta(description="In that season")]
    next: Annotated[NextSeason | None, Meta(description="Null once the league is closed")]


class FoundLeague(ListedLeague, frozen=True, kw_only=True):
    part: Annotated[
        Prospect | None, Meta(description="Of the player whose list this is, as to the next season")
    ]


class SignUp(Struct, frozen=True):
    player: Person
    division: Annotated[int, Meta(description="Where they would play, as things stand")]
    newcomer: bool
    locked_to: str | None
    rating: Annotated[Rating | None, Meta(description="At the league's ruleset, once they have one")]


class LeagueView(ListedLeague, frozen=True, kw_only=True):
    created: Annotated[str, Meta(description="The hash of its first event")]
    head: Annotated[str, Meta(description="The hash of event `seq`")]
    description: str | None
    season_ends: Annotated[Instant | None, Meta(description="When its last division does, as postponed")]
    invited: list[Person]
    barred: Annotated[list[Person], Meta(description="Who were removed, and need an invitation")]
    sign_ups: Annotated[list[SignUp], Meta(description="For the next season, from the top of the ladder")]


class LeaguePart(Struct, frozen=True):
    may: list[LeagueDeed]
    barred: bool


def named_in(league: League) -> set[PlayerId]:
    """Those in whose own list it belongs."""
    members = (player for season in (*league.seasons, league.coming) if season for player in season.members)
    return {*league.organisers, *league.invited, *members}


def prospect(league: League, player: PlayerId | None) -> Prospect | None:
    if player is None or league.coming is None:
        return None
    if player in league.coming.members:
        return "signed_up"
    if not is_welcome(league, player):
        return None
    if league.latest and player in league.latest.members:
        return "member"
    return "invited" if player in league.invited else None


def listed(stream: str, league: League, name: str, names: Names) -> ListedLeague:
    terms, coming, latest = league.terms, league.coming, league.latest
    return ListedLeague(
        id=stream,
        name=name,
        seq=league.seq,
        format=terms.format,
        organiser=person(league.organiser, names),
        co_organisers=[person(who, names) for who in league.co_organisers],
        invitation_only=terms.invitation_only,
        ruleset=terms.games.ruleset,
        dictionary=league.dictionary,
        options=terms.games.options,
        move_seconds=terms.games.move_seconds,
        bank_seconds=terms.games.bank_seconds,
        rated=terms.games.rated,
        rate_unplayed=terms.games.rate_unplayed,
        cycles=terms.cycles,
        forfeit_spread=terms.forfeit_spread,
        division_size=terms.division_size,
        promoted=terms.promoted,
        season_seconds=terms.season_seconds,
        break_seconds=terms.break_seconds,
        season=len(league.seasons),
        member_count=len(latest.members) if latest else 0,
        next=NextSeason(coming.number, coming.starts, coming.ends, len(coming.members)) if coming else None,
    )


def sign_ups(
    league: League, tables: Sequence[FinalTable], names: Names, ratings: Mapping[PlayerId, Rating]
) -> list[SignUp]:
    """`tables` are the latest season's, as they stand."""
    if (coming := league.coming) is None:
        return []
    new = set(newcomers(coming, tables))
    return [
        SignUp(person(player, names), number, player in new, coming.members[player].key, ratings.get(player))
        for number, players in enumerate(next_divisions(league, coming, tables), 1)
        for player in players
    ]


def own_part(league: League, player: PlayerId, now: Instant, *, tables_are_final: bool) -> LeaguePart:
    try:
        may_join = bool(decide(league, Enter(player), now))
    except Refusal:
        may_join = False
    members = league.coming.members if league.coming else {}
    runs = player in league.organisers
    plans = runs and league.coming is not None
    may: dict[LeagueDeed, bool] = {
        "join": may_join,
        "withdraw": player in members,
        "invite": plans,
        "remove": plans,
        "order": plans,
        "schedule": plans,
        "start": plans and tables_are_final and len(members) >= 2,
        "describe": runs,
        "appoint": player == league.organiser,
        "step_down": player in league.co_organisers,
        "close": plans and player == league.organiser,
    }
    return LeaguePart([deed for deed in may if may[deed]], player in league.barred)
