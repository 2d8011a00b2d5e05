"""Finds a finished game's rematch: an unfinished game, made since, with the same players and terms."""

from typing import Annotated

from msgspec import Meta, Struct

from events.event import PlayerId
from events.store.database import Database
from games.seats import bot_level
from games.state import Game
from projections.listing import Listing
from projections.models import lobby
from projections.view import Names, person
from service.log.journal import Journal
from service.people.directory import Directory
from service.play.lists import GameLists, unblocked
from service.play.new_games import NewGame
from service.play.views import names_in


class Rematch(Struct, frozen=True):
    terms: Annotated[
        NewGame | None, Meta(description="What to create for a rematch, or null if I can have none")
    ] = None
    game: Annotated[str | None, Meta(description="An unfinished game that is the rematch already")] = None
    creator: Annotated[PlayerId | None, Meta(description="Of that game")] = None
    joined: Annotated[bool, Meta(description="Whether I have my seat in that game")] = False


class Rematches:
    def __init__(self, db: Database, games: Journal[Game], lists: GameLists, directory: Directory) -> None:
        self._db = db
        self._games = games
        self._lists = lists
        self._directory = directory

    async def of(self, stream: str, player: PlayerId) -> Rematch:
        game = (await self._games.current(stream)).state
        if game.status != "ended" or game.terms.tournament or game.seat_of(player) is None:
            return Rematch()
        names = await names_in(self._directory, game)
        if not all(joined.bot or joined.player in names for joined in game.players):
            return Rematch()
        terms = _same_terms(game, player, names)
        for offer in await self._offers(stream, player):
            if (await self._games.recent(offer.id)).state.terms.format >= game.terms.format:
                return Rematch(terms, offer.id, offer.creator, player in offer.players)
        return Rematch(terms)

    async def _offers(self, stream: str, player: PlayerId) -> list[Listing]:
        """Open ones first, and of those the earliest, so that two players who each made one meet in it."""
        unfinished = await self._lists.unfinished(player)
        played = (await lobby.find(self._db, [stream])).get(stream)
        offers = [game for game in unfinished if played and _is_rematch(game, played.listing)]
        return await unblocked(self._db, player, sorted(offers, key=lambda game: game.status != "open"))


def _is_rematch(game: Listing, played: Listing) -> bool:
    """Against bots alone, nobody waits in a running game, so it does not stand in the way of another."""
    return (
        (game.status == "open" or bool(game.invited))
        and game.tournament is None
        and played.ended_at is not None
        and game.created_at >= played.ended_at
        and _terms(game) == _terms(played)
        and {game.creator, *game.invited} == {each for each in played.players if not bot_level(each)}
    )


def _terms(game: Listing) -> tuple[object, ...]:
    table = len(game.scores), sorted(filter(None, map(bot_level, game.players)))
    return (
        game.ruleset,
        game.dictionary,
        game.options,
        game.move_seconds,
        game.bank_seconds,
        game.rated,
        table,
    )


def _same_terms(game: Game, player: PlayerId, names: Names) -> NewGame:
    terms, others = game.terms, [joined for joined in game.players if joined.player != player]
    return NewGame(
        ruleset=terms.ruleset,
        seats=terms.seats,
        dictionary=terms.dictionary.name,
        move_seconds=terms.move_seconds,
        rated=terms.rated,
        invited=tuple(person(joined.player, names).name for joined in others if not joined.bot),
        bots=tuple(joined.bot for joined in others if joined.bot),
        options=terms.options,
        format=terms.format,
        bank_seconds=terms.bank_seconds,
    )
