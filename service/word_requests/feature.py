"""Takes a player's request for a word, and the answer of their opponent or of an arbiter."""

from contextlib import suppress

from msgspec import Struct

from events.event import PlayerId
from events.game import Allower, Table
from games.actions import read_letters
from games.allowed_words import (
    MOST_ASKED,
    AlreadyAllowed,
    require_allowable,
    require_entitled,
    require_requests_taken,
    takes_requests,
)
from games.arbiters import NOBODY, Arbiters, require_arbiter
from games.commands import AllowWord
from games.refusals import NotAllowed, WrongMoment
from games.signing import Signing
from games.state import Game
from games.turns import require_playing
from projections.stream_kinds import TOURNAMENT
from service.feature import Caller, Feature
from service.log.referee import seat_in
from service.people.blocks import blocked_by, blockers_among
from service.play.gifts import Office
from service.play.moves import Acted, acted
from service.refusals import DamagedRecord
from service.site import Site
from service.word_requests import rows
from service.word_requests.desk import WaitingWord, WordDesk, most_asked, waiting_words
from service.word_requests.news import tell
from service.word_requests.shown import GameWords, allowed_in, allowers_for, role_of, shown


class NotAsked(WrongMoment):
    message = "Nobody has asked for {word} in this game."


class OwnRequest(NotAllowed):
    message = "You cannot answer your own request."


class WordsExport(Struct, frozen=True):
    words_asked: list[rows.AskedFor]
    words_declined: list[rows.WordDecline]


class WordRequests(Feature):
    export_type = WordsExport

    def __init__(self, site: Site) -> None:
        self._pool = site.pool
        self._clock = site.clock
        self._games = site.games
        self._tournaments = site.journal(TOURNAMENT)
        self._referee = site.referee
        self._lexicon = site.lexicon
        self._directory = site.directory
        self._follower = site.follower

    async def ask(self, stream: str, player: PlayerId, typed: str, office: Office) -> GameWords:
        game, word = await self._read(stream, typed)
        seat_in(game, player)
        now = self._clock()
        require_allowable(game, word, now, await self._lexicon.words(game.terms.dictionary.hash))
        players = {joined.player for joined in game.players}
        arbiters = await self._arbiters(game, office) - players if game.terms.tournament else NOBODY
        await self._follower.settle("lobby")  # Feeds and arbiters find a request by its games in play.
        async with self._pool.acquire() as db, db.transaction(isolation="read_committed"):
            if await rows.store_request(db, stream, game.terms, word, player, now):
                opponents = players - {player} - await blockers_among(db, players, player)
                await tell(db, now, opponents, stream, game, "word_asked", word, player)
                await tell(db, now, arbiters, stream, game, "word_for_arbiter", word, player)
        return await self.of_game(stream, player, office)

    async def allow(
        self, stream: str, by: PlayerId, typed: str, signing: Signing | None, office: Office
    ) -> Acted:
        game, word = await self._read(stream, typed)
        # A repeat gets its answer even from someone who has left their office since.
        repeated = next((it.role for it in game.allowances if (it.word, it.by) == (word, by)), None)
        role = repeated or (await self._answering(stream, game, word, by, office))[0]
        command = AllowWord(word, by, role)
        if role == "arbiter" and not repeated:
            async with office.sitting(by) as referee:
                stored = await referee.allow_word(stream, command, signing)
        else:
            stored = await self._referee.allow_word(stream, command, signing)
        await rows.note_allowed(self._pool, stream, word)
        return await acted(self._directory, stored, by)

    async def decline(self, stream: str, by: PlayerId, typed: str, office: Office) -> GameWords:
        game, word = await self._read(stream, typed)
        role, askers = await self._answering(stream, game, word, by, office)
        now = self._clock()
        async with self._pool.acquire() as db, db.transaction():
            if await rows.store_decline(db, by, rows.WordDecline(stream, word, role, now)):
                await tell(db, now, askers, stream, game, "word_declined", word, by)
        return await self.of_game(stream, by, office)

    async def of_game(self, stream: str, viewer: PlayerId | None, office: Office) -> GameWords:
        game = (await self._games.current(stream)).state
        names = await self._directory.names(
            {*(joined.player for joined in game.players), *(allowed.by for allowed in game.allowances)}
        )
        entries = (await self._games.entries(stream))[: game.seq] if game.allowances else []
        words = GameWords(allowed_in(entries, names), [], 0, [])
        if viewer is None or not takes_requests(game):
            return words
        arbiters, is_seated = await self._arbiters(game, office), game.seat_of(viewer) is not None
        if not is_seated and viewer not in arbiters:
            return words
        requests, role = await rows.requests_in(self._pool, stream), role_of(game, viewer, arbiters)
        unwanted = await blocked_by(self._pool, viewer) if is_seated and requests else set()
        words.requests.extend(
            shown(it, game, viewer, role, names) for it in requests if it.player not in unwanted
        )
        if not is_seated or game.status != "playing":
            return words
        left = MOST_ASKED - sum(each.player == viewer for each in requests)
        return GameWords(words.allowed, words.requests, left, allowers_for(game, viewer, arbiters))

    async def desk(self, arbiter: PlayerId, office: Office) -> WordDesk:
        require_arbiter(await office.serving(), arbiter)
        await self._follower.settle("lobby")
        return WordDesk(await self._waiting(arbiter), await most_asked(self._pool, self._lexicon))

    async def waiting_for(self, arbiter: PlayerId) -> int:
        """How many words wait in tournaments, where only an arbiter can allow them."""
        return sum(each.game.tournament is not None for each in await self._waiting(arbiter))

    async def export(self, caller: Caller) -> WordsExport:
        player = caller.player.id
        return WordsExport(
            await rows.requests_by(self._pool, player), await rows.declines_by(self._pool, player)
        )

    async def _read(self, stream: str, typed: str) -> tuple[Game, str]:
        game = (await self._games.current(stream)).state
        require_requests_taken(game)
        return game, read_letters(game, typed)

    async def _answering(
        self, stream: str, game: Game, word: str, by: PlayerId, office: Office
    ) -> tuple[Allower, set[PlayerId]]:
        """In which role this player answers for this word, and to whom."""
        role = role_of(game, by, await self._arbiters(game, office) if game.seat_of(by) is None else NOBODY)
        require_entitled(game, by, role)
        assert role
        if word in game.allowed_words:
            raise AlreadyAllowed(word=word)
        require_playing(game)
        askers = {each.player for each in await rows.requests_in(self._pool, stream) if each.word == word}
        if not askers - {by}:
            raise OwnRequest if askers else NotAsked(word=word)
        return role, askers - {by}

    async def _arbiters(self, game: Game, office: Office) -> Arbiters:
        """But for the entrants of its tournament. A game goes on even if those two records are damaged."""
        with suppress(DamagedRecord):
            return await office.serving() - await self._entrants(game.terms.tournament)
        return NOBODY

    async def _entrants(self, table: Table | None) -> set[PlayerId]:
        return set((await self._tournaments.current(table.stream)).state.entrants) if table else set()

    async def _waiting(self, arbiter: PlayerId) -> list[WaitingWord]:
        waiting = await waiting_words(self._pool, self._directory, arbiter)
        tables = {it.stream: it for each in waiting if (it := each.game.tournament)}
        barred = {stream for stream, table in tables.items() if await self._is_barred(arbiter, table)}
        return [it for it in waiting if not (it.game.tournament and it.game.tournament.stream in barred)]

    async def _is_barred(self, arbiter: PlayerId, table: Table) -> bool:
        try:
            return arbiter in await self._entrants(table)
        except DamagedRecord:
            return True
