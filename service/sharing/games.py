"""The preview and the picture of a game, or of one of its moves."""

from collections import deque
from collections.abc import Iterable
from itertools import takewhile
from typing import assert_never

from events.game import (
    Bonus,
    PlayerSurrendered,
    PlayerTimedOut,
    Seat,
    TilesPlaced,
    TilesSwapped,
    TurnPassed,
)
from games.rulesets import rules_of
from games.state import Game
from projections.deeds import DeedEvent
from projections.view import person, result_of
from service.log.journal import Journal
from service.notices.catalogues import Language
from service.people.directory import Directory
from service.play.views import names_in
from service.refusals import require_reached
from service.sharing.moments import Moment, moments
from service.sharing.pictures import BoardPicture, SeatLine, ShownTile, tag_of
from service.sharing.previews import Preview, sentences

MOST_WORDS = 3  # of one play
WRITTEN_BONUSES: tuple[Bonus, ...] = ("letter2", "letter3", "word2", "word3")


class GamePreviews:
    def __init__(self, games: Journal[Game], directory: Directory) -> None:
        self._games = games
        self._directory = directory

    async def preview(self, stream: str, move: int | None, language: Language) -> Preview:
        """A move beyond the last stands for the last, as in the replay. Only a move needs the events."""
        if move is None:
            moment = Moment((await self._games.current(stream)).state)
        else:
            history = moments(await self._games.entries(stream))
            moment = _last(takewhile(lambda each: each.move <= move, history))
        told = await self._telling(moment, language)
        everyone = " · ".join(filter(None, [" – ".join(told.names), told.ruleset]))
        invites = moment.game.terms.by_link and moment.game.status == "open"
        invitation = language.phrases("sharing/previews")("byLink") if invites else ""
        return Preview(
            title=told.move() or everyone,
            description=sentences(
                invitation, told.ruleset if moment.deed else "", told.scores(), told.standing()
            ),
            # Some sites lead to this address in place of the one that was pasted, which has the secret.
            path=None if invites else f"/games/{stream}",
            query={} if move is None else {"move": moment.move},
            picture_path=f"/games/{stream}/board.png",
            picture_query={"seq": moment.game.seq},
            shows=tag_of(told.names),
        )

    async def picture(self, stream: str, seq: int | None, language: Language) -> BoardPicture:
        entries = await self._games.entries(stream)
        require_reached("seq", seq, len(entries))
        return (await self._telling(_last(moments(entries[:seq])), language)).picture()

    async def _telling(self, moment: Moment, language: Language) -> "_Telling":
        known = await names_in(self._directory, moment.game)
        names = [language.name(person(joined.player, known)) for joined in moment.game.players]
        apart = [f"{name} #{seat + 1}" if name in names[:seat] else name for seat, name in enumerate(names)]
        return _Telling(moment, apart, language)


class _Telling:
    def __init__(self, moment: Moment, names: list[str], language: Language) -> None:
        self._moment = moment
        self._game = game = moment.game
        self._language = language
        self._say = language.phrases("sharing/previews")
        self._profile = rules_of(game).profile
        self._result = result_of(game.ending, game.rulings[-1] if game.rulings else None)
        self._has_begun = game.status in ("playing", "ended")
        self.names = names
        self.ruleset = language.ruleset(self._profile.name, self._profile.title)

    def move(self) -> str:
        deed = self._moment.deed
        return self._say("move", move=self._moment.move, deed=self._in_words(deed)) if deed else ""

    def scores(self) -> str:
        scores = zip(self.names, self._game.scores, strict=False)
        return ", ".join(f"{name} {score}" for name, score in scores) if self._has_begun else ""

    def standing(self) -> str:
        game, say = self._game, self._language.phrases("core/players")
        if not self._has_begun:
            return self._say(game.status, taken=len(game.players), seats=game.terms.seats)
        if self._result is None:
            mover = None if game.to_move is None else self.names[game.to_move]
            return self._language.phrases("game/commentary")("theirs", name=mover) if mover else ""
        winners = [self.names[seat] for seat in self._result.winners]
        if len(winners) in (0, len(self.names)):
            return say("draw" if winners else "void")
        return say("shared" if len(winners) > 1 else "won", names=self._language.list_of(winners))

    def picture(self) -> BoardPicture:
        game, deed, board = self._game, self._moment.deed, self._profile.board
        new = deed.tiles if isinstance(deed, TilesPlaced) else ()
        worths = {kind.letter: kind.value for kind in game.terms.tiles}
        mark = self._language.phrases("board/bonus-marks")
        return BoardPicture(
            heading=self.ruleset,
            board=board,
            tiles=[
                ShownTile(tile, None if tile.blank else worths.get(tile.letter), tile in new)
                for tile in game.board.values()
            ],
            bonuses=game.visible,
            marks={bonus: mark(bonus) for bonus in WRITTEN_BONUSES},
            seats=[self._seat(Seat(seat)) for seat in range(game.terms.seats)],
            caption=sentences(self.move(), self.standing()),
        )

    def _seat(self, seat: Seat) -> SeatLine:
        game = self._game
        if seat >= len(self.names):
            return SeatLine(self._language.phrases("core/players")("empty"), "", "out")
        name, score = self.names[seat], str(game.scores[seat]) if self._has_begun else ""
        if self._result and seat in self._result.winners:
            return SeatLine(name, score, "won")
        return SeatLine(
            name, score, "out" if seat in game.out else "moving" if seat == game.to_move else "waiting"
        )

    def _in_words(self, deed: DeedEvent) -> str:
        say, name = self._language.phrases("game/move-sentences"), self.names[deed.seat]
        match deed:
            case TilesPlaced():
                words = [it.word for it in deed.words] or [tile.letter for tile in deed.tiles]
                square = deed.words[0].square if deed.words else deed.tiles[0].square
                listed = self._language.list_of(words[:MOST_WORDS])
                return say("place", name=name, words=listed, square=square, score=deed.score)
            case TilesSwapped():
                return say("swap", name=name, count=deed.count)
            case TurnPassed():
                return say("pass", name=name)
            case PlayerSurrendered():
                return say("surrender", name=name)
            case PlayerTimedOut():
                return say("timeout", name=name)
            case _:
                assert_never(deed)


def _last(history: Iterable[Moment]) -> Moment:
    return deque(history, maxlen=1)[0]
