"""Makes the notices that one append causes about a game, a tournament or a league."""

from collections.abc import Iterable, Sequence
from typing import Self, TypedDict, Unpack

from msgspec import Struct
from msgspec.structs import replace

from events.event import PlayerId
from events.game import GameCreated
from events.instant import Instant
from events.tournament import TournamentCreated
from games.league.state import League
from projections.follow import Logged
from projections.news.items import KIND_OF, NewsItem, NewsKind
from projections.notices import TOPIC_MARK, Addressed, DecidedGames, Notice


class Facts(TypedDict, total=False):
    """Those fields of a `Notice` that an item of news fills in."""

    people: tuple[PlayerId, ...]
    by: PlayerId | None
    host: PlayerId | None
    reason: str | None
    starts: Instant | None
    deadline: Instant | None
    seconds: int
    round: int
    place: int
    entrants: int
    division: int
    games: tuple[str, ...]
    tally: DecidedGames
    word: str


class Teller(Struct, frozen=True):
    position: int
    blank: Notice  # with all that is the same in each of them

    @classmethod
    def of_tournament(cls, append: Logged, stream: str, terms: TournamentCreated) -> Self:
        """The append may be one of a game in it."""
        return cls(append.position, about_tournament(stream, terms, append.at))

    @classmethod
    def of_league(cls, append: Logged, stream: str, league: League) -> Self:
        """Its notices are about the season that comes next, or that the append starts."""
        terms, season = league.terms, len(league.seasons) + 1
        blank = Notice("", "league_news", append.at, stream, terms.games.ruleset, (), title=terms.name)
        return cls(append.position, replace(blank, league=stream, season=season))

    def tell(
        self,
        readers: Iterable[PlayerId],
        news: NewsItem,
        topic: str | None = None,
        **facts: Unpack[Facts],
    ) -> list[Addressed]:
        """Whoever `by` names is not told. A notice replaces its reader's earlier one on the same topic."""
        name = f"{topic}{TOPIC_MARK}" if topic else f"{news}-"
        notice = saying(self.blank, f"{self.blank.stream}-{name}{self.position}", news, **facts)
        return [(reader, self.position, notice) for reader in readers if reader != notice.by]


def about_game(stream: str, terms: GameCreated, kind: NewsKind, at: Instant) -> Notice:
    blank, table = Notice("", kind, at, stream, terms.ruleset, ()), terms.tournament
    return replace(blank, tournament=table.stream, round=table.round) if table else blank


def about_tournament(stream: str, terms: TournamentCreated, at: Instant) -> Notice:
    return in_tournament(Notice("", "tournament_news", at, stream, terms.games.ruleset, ()), terms, own=True)


def in_tournament(notice: Notice, terms: TournamentCreated, *, own: bool = False) -> Notice:
    """With the tournament's name. `own` says that it is about the tournament itself, and not a game in it."""
    named = replace(notice, title=terms.name, in_tournament=own)
    if part := terms.league:
        return replace(named, league=part.stream, season=part.season, division=part.division)
    return named


def saying(blank: Notice, notice_id: str, news: NewsItem, **facts: Unpack[Facts]) -> Notice:
    return replace(blank, id=notice_id, kind=KIND_OF[news], news=news, **facts)


def without(players: Sequence[PlayerId], others: Sequence[PlayerId]) -> list[PlayerId]:
    left_out = set(others)
    return [player for player in dict.fromkeys(players) if player not in left_out]
