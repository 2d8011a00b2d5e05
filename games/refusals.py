"""What a refusal is, and the refusals that every game shares."""

import re
from typing import ClassVar


class Refusal(Exception):
    """A command that may not happen. Its code is its name in snake case, and its facts fill its message."""

    message: ClassVar[str]

    def __init__(self, **facts: str | int) -> None:
        super().__init__()
        self.facts = facts

    def __str__(self) -> str:
        hint = " Did you mean {suggestion}?" if "suggestion" in self.facts else ""
        return (self.message + hint).format(**self.facts)

    def suggest(self, word: str) -> None:
        self.facts["suggestion"] = word

    @classmethod
    def code(cls) -> str:
        return re.sub(r"(?<!^)(?=[A-Z])", "_", cls.__name__).lower()


class Malformed(Refusal):
    """The request could not be understood."""


class NotAllowed(Refusal):
    """This person may not do that."""


class WrongMoment(Refusal):
    """That cannot be done now."""


class AgainstRules(Refusal):
    """The rules forbid it."""


class UnknownRuleset(AgainstRules):
    message = "There is no ruleset called {name}. Choose from: {choices}."


class UnknownRulesVersion(AgainstRules):
    message = "This release does not know version {version} of the rules of {name}."


class BadOption(AgainstRules):
    message = "{name}={value} is not an option of this ruleset. Its options are: {choices}."


class OutOfRange(AgainstRules):
    message = "{what} must be from {least} to {most}, not {value}."

    def __str__(self) -> str:
        if self.facts["least"] == self.facts["most"]:
            return "{what} must be {most}, not {value}.".format(**self.facts)
        return super().__str__()


class UnsuitableDictionary(AgainstRules):
    message = "The tiles of the dictionary {dictionary} do not suit this game: {why}."


class NotInFormat(AgainstRules):
    message = "{what} needs format {needed}, and this was created in format {format}."


def require_within(what: str, value: int, least: int, most: int) -> None:
    if not least <= value <= most:
        raise OutOfRange(what=what, value=value, least=least, most=most)


def require_format(what: str, given: int, needed: int) -> None:
    if given < needed:
        raise NotInFormat(what=what, needed=needed, format=given)


class NotInvited(NotAllowed):
    message = "The empty seats of this game are kept for invited players."


class NotCreator(NotAllowed):
    message = "Only the player who created this game can cancel it."


class NotSeated(NotAllowed):
    message = "You are not playing in this game."


class AlreadySeated(WrongMoment):
    message = "You already have a seat in this game."


class NotOpen(WrongMoment):
    message = "This game is no longer open: its status is {status}."


class NotStarted(WrongMoment):
    message = "This game has not started: it is waiting for players."


class GameOver(WrongMoment):
    message = "This game is over."


class AlreadyOut(WrongMoment):
    message = "You are out of this game."


class NotYourTurn(WrongMoment):
    message = "It is not your turn."


class TurnAlreadyPlayed(WrongMoment):
    message = "Turn {turn} is over."


class TurnNotReached(WrongMoment):
    message = "Turn {turn} has not come yet: this is turn {current}."


class TooLate(WrongMoment):
    message = "The time ran out at {deadline}."


class NotDue(WrongMoment):
    message = "No deadline has passed."


class DeadlineNotLater(AgainstRules):
    message = "A deadline can only move later than {deadline}."


class BadSquare(Malformed):
    message = "“{text}” is not a square. Write a column letter and a row number, such as H8."


class BadPlacement(Malformed):
    message = "Give either `tiles`, or both `at` and `word`."


class BadEntropy(Malformed):
    message = "Entropy is 64 hexadecimal digits."


class UnclearAccent(AgainstRules):
    message = "The ^ could make {first} or {second}: type the accented letter."


class NotALetter(AgainstRules):
    message = "“{text}” is not a letter of this game."


class BlankNeedsLetter(AgainstRules):
    message = "Say which letter the blank stands for."


class NoTiles(AgainstRules):
    message = "Choose at least one tile."


class NotOnRack(AgainstRules):
    message = "Your rack lacks {tile}."


class OffBoard(AgainstRules):
    message = "{square} is not on the board."


class RunsOffBoard(AgainstRules):
    message = "{word} runs off the board."


class SquareTaken(AgainstRules):
    message = "{square} already holds {letter}."


class SquareRepeated(AgainstRules):
    message = "Two tiles cannot go on {square}."


class PoolTooSmall(AgainstRules):
    message = "You can swap only while the pool holds at least {minimum} tiles."


class MustPlace(AgainstRules):
    message = "This game has no passing and no swapping: lay a tile."


class Overtaken(WrongMoment):
    message = "Something else happened in the meantime."
