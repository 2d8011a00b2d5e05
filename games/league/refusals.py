"""Why a league refuses a command."""

from games.refusals import NotAllowed, WrongMoment


class NotLeagueOrganiser(NotAllowed):
    message = "Only an organiser of this league can do that."


class LeagueGuestsOnly(NotAllowed):
    message = "You need an invitation from an organiser to sign up for this league."


class LeagueOver(WrongMoment):
    message = "This league is closed, and has no further season."


class LeagueFull(WrongMoment):
    message = "The next season is full: it takes {most} members."


class AlreadySignedUp(WrongMoment):
    message = "You have already signed up for the next season."


class NotSignedUp(WrongMoment):
    message = "That player has not signed up for the next season."


class TooManySignUps(WrongMoment):
    message = "You can sign up for one season {most} times at most."


class TooFewMembers(WrongMoment):
    message = "A season needs at least 2 members to start."


class SeasonUnfinished(WrongMoment):
    message = "The next season cannot start until every division of this one has its final table."


class WrongSeason(WrongMoment):
    message = "The next season is now number {season}."
