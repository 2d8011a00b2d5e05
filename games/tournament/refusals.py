"""Why a tournament refuses a command."""

from games.refusals import AgainstRules, NotAllowed, WrongMoment


class NotOrganiser(NotAllowed):
    message = "Only the organiser of this tournament can do that."


class GuestsOnly(NotAllowed):
    message = "You need an invitation from the organiser to enter this tournament."


class EntriesClosed(WrongMoment):
    message = "This tournament is no longer open: its status is {status}."


class TournamentOver(WrongMoment):
    message = "This tournament is over."


class TournamentFull(WrongMoment):
    message = "This tournament is full: it takes {most} entrants."


class AlreadyEntered(WrongMoment):
    message = "You have already entered this tournament."


class AlreadyArranged(WrongMoment):
    message = "The tournament is already arranged like that."


class NotEntered(WrongMoment):
    message = "That player is not in this tournament."


class TooFewEntrants(WrongMoment):
    message = "A tournament needs at least 2 entrants to start."


class NoRoundDue(WrongMoment):
    message = "This tournament has no further round to start."


class RoundsRemain(WrongMoment):
    message = "This tournament has rounds still to play."


class ResultsNeeded(WrongMoment):
    message = "This step needs the result of each earlier game, in order, and no other."


class StreamsNeeded(AgainstRules):
    message = "Each game needs a stream of its own."


class BadStartTime(AgainstRules):
    message = "The start time must be in the coming year, and {starts} is not."


class CannotStartTogether(AgainstRules):
    message = "Only a round robin can start its rounds together: a Swiss round depends on the one before."


class BadEndTime(AgainstRules):
    message = "The end time must be after the start and within two years, and {ends} is not."


class NotInCharge(NotAllowed):
    message = "Only the organiser in charge can do that, and not a co-organiser."


class NotBegun(WrongMoment):
    message = "This tournament has not started."


class AlreadyDisqualified(WrongMoment):
    message = "That player is already disqualified."


class StillIn(WrongMoment):
    message = "That player is still in this tournament. Remove them first."


class NothingToDecide(WrongMoment):
    message = "There is no unfinished game to decide."


class WrongDecision(AgainstRules):
    message = "Game {game} cannot be decided like that, or not now."


class GrantTooLarge(AgainstRules):
    message = "This entrant can be given {left} more seconds at most."


class NoTimeLimit(WrongMoment):
    message = "This tournament has no end time, and no round with a time limit is under way."


class LimitPassed(WrongMoment):
    message = "The time limit has passed, so it can no longer be postponed."


class PostponedEnough(WrongMoment):
    message = "The organisers can postpone a tournament's time limit {most} times at most."


class WrongOutage(AgainstRules):
    message = "An outage is given back only once, after it is over, and to a tournament that has started."


class NoSuccession(AgainstRules):
    message = "One organiser must be in charge. Name whoever is to take over."


class EntrantArbiter(NotAllowed):
    message = "An arbiter cannot choose the organiser of a tournament or league that they play in."


class CannotReturn(AgainstRules):
    message = "An entrant who left after the start cannot come back. Nobody was invited."
