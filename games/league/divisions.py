"""Derives each division's tournament from its league, and commits the server to its secret beforehand."""

from msgspec.structs import replace

from events.canonical import digest
from events.tournament import Division
from games.deal import Dice
from games.league.state import League
from games.tournament.commands import Organise
from games.tournament.deal import game_on

MOST_DIVISIONS = 20


def division_secret(league_secret: str, season: int, division: int) -> str:
    return Dice(league_secret, (), f"season {season} division {division}").block().hex()


def commitment(secret: str) -> str:
    return digest(bytes.fromhex(secret))


def commitments(league_secret: str, season: int) -> tuple[str, ...]:
    """They are stored before anyone signs up, so no secret can be chosen to suit the members' entropy."""
    numbers = range(1, MOST_DIVISIONS + 1)
    return tuple(commitment(division_secret(league_secret, season, division)) for division in numbers)


def division_at(league: League, place: Division) -> Organise:
    """A round robin whose games all start at once, and are decided at the season's end."""
    terms, season = league.terms, league.seasons[place.season - 1]
    secret = league.secret and division_secret(league.secret, place.season, place.division)
    games = game_on(terms.games, season.organisers[0], secret)
    return Organise(
        games=replace(games, format=terms.format, dictionary=league.dictionary_in(season)),
        name=terms.name,
        system="round-robin",
        together=True,
        invitation_only=True,
        firsts="balanced",
        cycles=terms.cycles,
        forfeit_spread=terms.forfeit_spread,
        ends=season.ends,
        co_organisers=season.organisers[1:],
        league=place,
        members=tuple(season.members[player] for player in season.divisions[place.division - 1].players),
    )
