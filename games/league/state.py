"""Everything that is true of a league after some number of its events."""

from msgspec import Struct

from events.event import PlayerId
from events.game import WordListPin
from events.instant import Instant
from events.league import FinalTable, LeagueCreated, Lineup
from games.tournament.commands import Member


class Coming(Struct, frozen=True):
    """The season for which members can sign up."""

    number: int
    opened_seq: int
    commitments: tuple[str, ...]
    starts: Instant | None  # None while it is put off
    ends: Instant | None
    members: dict[PlayerId, Member] = {}  # as they signed up
    sign_ups: dict[PlayerId, int] = {}  # how often each has
    newcomer_order: tuple[PlayerId, ...] = ()


class LeagueSeason(Struct, frozen=True):
    """One that has started, with all that its divisions are created from."""

    number: int
    ends: Instant
    organisers: tuple[PlayerId, ...]
    members: dict[PlayerId, Member]
    divisions: tuple[Lineup, ...]
    commitments: tuple[str, ...]
    tables: tuple[FinalTable, ...] | None = None  # once the next season has fixed them
    words: str | None = None  # the hash of its word list, unless that is the league's first

    def division_of(self, player: PlayerId) -> int | None:
        """Counted from 1, at the top."""
        return next((number for number, it in enumerate(self.divisions, 1) if player in it.players), None)


class League(Struct, frozen=True):
    terms: LeagueCreated
    co_organisers: tuple[PlayerId, ...]
    description: str | None
    seq: int = 1
    successor: PlayerId | None = None  # of the organiser who founded it
    coming: Coming | None = None  # None once the league is closed
    seasons: tuple[LeagueSeason, ...] = ()
    invited: tuple[PlayerId, ...] = ()  # An invitation lasts for every season.
    barred: tuple[PlayerId, ...] = ()  # removed by an organiser, and not invited since
    acted: dict[PlayerId, int] = {}  # the `seq` of each player's latest sign-up or withdrawal

    @property
    def secret(self) -> str | None:
        return self.terms.opened.secret if self.terms.opened else None

    @property
    def organiser(self) -> PlayerId:
        return self.successor or self.terms.organiser

    @property
    def players(self) -> set[PlayerId]:
        """Who are in its latest season, or have signed up for the next."""
        return {player for season in (self.latest, self.coming) if season for player in season.members}

    @property
    def organisers(self) -> tuple[PlayerId, ...]:
        return self.organiser, *self.co_organisers

    @property
    def latest(self) -> LeagueSeason | None:
        return self.season(len(self.seasons))

    @property
    def dictionary(self) -> WordListPin:
        return self.dictionary_in(self.latest)

    def dictionary_in(self, season: LeagueSeason | None) -> WordListPin:
        first = self.terms.games.dictionary
        return WordListPin(first.name, season.words) if season and season.words else first

    def season(self, number: int) -> LeagueSeason | None:
        return self.seasons[number - 1] if 1 <= number <= len(self.seasons) else None
