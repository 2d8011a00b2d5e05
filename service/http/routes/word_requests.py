"""Asking for a word in mid-game, and answering."""

from typing import Annotated

from msgspec import Meta, Struct

from events.instant import HOUR
from games.actions import Typed
from games.signing import Signing
from projections.view import Person
from service.disputes.feature import Arbitration
from service.http.routing import Routes
from service.limits import ACTIONS, Rate
from service.play.feature import Gameplay
from service.play.moves import Acted
from service.word_requests.desk import WordDesk
from service.word_requests.feature import WordRequests
from service.word_requests.shown import GameWords

ASKING = Rate("requests for words", 60, HOUR, abreast=1)

ROUTES = Routes("Games")


class NewWordRequest(Struct, frozen=True, forbid_unknown_fields=True):
    word: Annotated[Typed, Meta(description="In any typed spelling")]


class Allowance(Struct, frozen=True, forbid_unknown_fields=True):
    signed: Annotated[Signing | None, Meta(description="Only from the opponent")] = None


@ROUTES.post("/games/{game}/words", rate=ASKING)
async def ask_for_word(
    requests: WordRequests, arbitration: Arbitration, player: Person, game: str, body: NewWordRequest
) -> GameWords:
    """Ask for a word that the game's list lacks. Your opponent sees it, and so learns some of your letters.

    The clock runs on. Asking again for the same word changes nothing.
    """
    return await requests.ask(game, player.id, body.word, arbitration.arbiters)


@ROUTES.get("/games/{game}/words")
async def game_words(
    requests: WordRequests, arbitration: Arbitration, player: Person | None, game: str
) -> GameWords:
    """The words that have been allowed in a game and, for its players and for arbiters, those asked for."""
    return await requests.of_game(game, player.id if player else None, arbitration.arbiters)


@ROUTES.post("/games/{game}/words/{word}/allow", rate=ACTIONS)
async def allow_word(
    requests: WordRequests,
    arbitration: Arbitration,
    play: Gameplay,
    player: Person,
    game: str,
    word: Typed,
    body: Allowance,
) -> Acted:
    """As the opponent or an arbiter, make a word that was asked for a word for everyone in this game."""
    acted = await requests.allow(game, player.id, word, body.signed, arbitration.arbiters)
    play.spectators.charge_for_move(game)
    return acted


@ROUTES.post("/games/{game}/words/{word}/decline", rate=ACTIONS)
async def decline_word(
    requests: WordRequests, arbitration: Arbitration, player: Person, game: str, word: Typed
) -> GameWords:
    """As the opponent or an arbiter, tell the player that you do not allow it. It can still be allowed."""
    return await requests.decline(game, player.id, word, arbitration.arbiters)


@ROUTES.get("/word-requests")
async def word_requests(requests: WordRequests, arbitration: Arbitration, player: Person) -> WordDesk:
    """For arbiters: the words that wait for an answer, and those most asked for."""
    return await requests.desk(player.id, arbitration.arbiters)
