"""Words that a game's list lacks: which of them a player may ask for, and who may allow one."""

from events.event import Event, PlayerId
from events.formats import SIGNED_FORMAT
from events.game import Allower, WordAllowed
from events.instant import Instant
from games.commands import AllowWord
from games.crossword.rules import Crossword
from games.refusals import AgainstRules, NotALetter, NotAllowed, WrongMoment, require_format, require_within
from games.ruleset import Words
from games.rulesets import rules_of
from games.seats import bot_level
from games.state import Game
from games.turns import require_in_time, require_playing

MOST_ASKED = 10  # by one seat in one game


class NoWordsToAsk(AgainstRules):
    message = "Words can be asked for and allowed only in a crossword game."


class AlreadyAWord(AgainstRules):
    message = "{word} is in this game's list already."


class AlreadyAllowed(WrongMoment):
    message = "{word} has already been allowed in this game."


class CannotAllowWord(NotAllowed):
    message = "Only the opponent, or an arbiter who does not play in this game, can answer that."


class ArbiterNeeded(NotAllowed):
    message = "In a tournament, only an arbiter who does not play in it can answer that."


class TooManyWords(AgainstRules):
    message = "A player can ask for {most} words at most in one game."


def takes_requests(game: Game) -> bool:
    return game.terms.format >= SIGNED_FORMAT and isinstance(rules_of(game), Crossword)


def require_requests_taken(game: Game) -> None:
    require_format("Asking for a word", game.terms.format, SIGNED_FORMAT)
    if not takes_requests(game):
        raise NoWordsToAsk


def require_allowable(game: Game, word: str, now: Instant, words: Words) -> None:
    """`word` is in the game's own capitals."""
    require_requests_taken(game)
    if word in game.allowed_words:
        raise AlreadyAllowed(word=word)
    require_playing(game)
    require_in_time(game, now)
    board = rules_of(game).profile.board
    require_within("The number of letters", len(word), 2, max(board.columns, board.rows))
    for letter in word:
        if letter not in game.terms.alphabet:
            raise NotALetter(text=letter)
    if word.lower() in words:
        raise AlreadyAWord(word=word)


def allow(game: Game, command: AllowWord, now: Instant, words: Words) -> list[Event]:
    require_allowable(game, command.word, now, words)
    require_entitled(game, command.by, command.role)
    if len(game.allowances) >= MOST_ASKED * game.terms.seats:
        raise TooManyWords(most=MOST_ASKED)
    return [WordAllowed(command.word, command.by, command.role)]


def is_entitled(game: Game, player: PlayerId, role: Allower) -> bool:
    """Only the arbiters' stream can tell whether someone is an arbiter."""
    if bot_level(player):
        return False
    seat = game.seat_of(player)
    if role == "arbiter":
        return seat is None
    return seat is not None and seat not in game.out and game.terms.tournament is None


def require_entitled(game: Game, player: PlayerId, role: Allower | None) -> None:
    if role is None or not is_entitled(game, player, role):
        raise ArbiterNeeded if game.terms.tournament else CannotAllowWord
