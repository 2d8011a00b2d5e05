"""A tournament together with how far each of its games has come, from public events alone."""

from collections.abc import Iterable, Mapping
from typing import assert_never

from msgspec import Struct
from msgspec.structs import replace

from events.entry import Recorded
from events.event import PlayerId
from events.game import (
    DeadlineExtended,
    DisputeOpened,
    DisputeRuled,
    GameCancelled,
    GameCreated,
    GameEnded,
    GameStarted,
    PlayerJoined,
    PlayerSurrendered,
    PlayerTimedOut,
    StatementAdded,
    TilesDrawn,
    TilesPlaced,
    TilesReturned,
    TilesSwapped,
    TurnPassed,
    TurnStarted,
    is_game_event,
)
from events.instant import Instant
from events.tournament import CitedResult
from games.tournament.rounds import has_next_round
from games.tournament.state import Round, Tournament

TELLING = (GameEnded, DisputeOpened, StatementAdded, DisputeRuled)  # Only these change a game's `Progress`.


class Progress(Struct, frozen=True):
    """Of a game that has been created."""

    ending: GameEnded | None = None
    ruling: DisputeRuled | None = None
    seq: int = 0  # of the ruling, or else of the ending
    open_disputes: tuple[int, ...] = ()  # that wait for their first ruling
    withdrawn: tuple[int, ...] = ()  # before any ruling

    def cited(self, stream: str) -> CitedResult | None:
        if self.ending is None:
            return None
        return CitedResult(stream, self.seq, (self.ruling or self.ending).ranks, self.ending.scores)


def progress_after(history: Iterable[Recorded], progress: Progress | None = None) -> Progress:
    progress = progress or Progress()
    for recorded in history:
        if not is_game_event(event := recorded.event):
            continue
        match event:
            case GameEnded():
                progress = replace(progress, ending=event, seq=recorded.seq)
            case DisputeOpened():
                progress = replace(progress, open_disputes=(*progress.open_disputes, event.dispute))
            case DisputeRuled():
                progress = replace(_without(progress, event.dispute), ruling=event, seq=recorded.seq)
            case StatementAdded():
                progress = _stated(progress, event)
            case (
                TurnStarted()
                | TilesDrawn()
                | TilesPlaced()
                | TilesSwapped()
                | TilesReturned()
                | TurnPassed()
                | GameCreated()
                | PlayerJoined()
                | GameStarted()
                | PlayerSurrendered()
                | PlayerTimedOut()
                | DeadlineExtended()
                | GameCancelled()
            ):
                pass
            case _:
                assert_never(event)
    return progress


def _stated(progress: Progress, said: StatementAdded) -> Progress:
    rest = _without(progress, said.dispute)
    if said.purpose == "withdrawal" and said.dispute in progress.open_disputes:
        return replace(rest, withdrawn=(*rest.withdrawn, said.dispute))
    if said.purpose is None and said.dispute in progress.withdrawn:
        return replace(rest, open_disputes=(*rest.open_disputes, said.dispute))
    return progress


def _without(progress: Progress, dispute: int) -> Progress:
    return replace(
        progress,
        open_disputes=tuple(number for number in progress.open_disputes if number != dispute),
        withdrawn=tuple(number for number in progress.withdrawn if number != dispute),
    )


class Season(Struct, frozen=True):
    tournament: Tournament
    games: Mapping[str, Progress]  # A game is created just after its round, and is absent until then.

    @property
    def results(self) -> tuple[CitedResult, ...]:
        streams = (game.stream for game in self.tournament.games if game.stream in self.games)
        return tuple(result for stream in streams if (result := self.games[stream].cited(stream)))

    def is_seated(self, played: Round) -> bool:
        return all(game.stream in self.games for game in played.games)

    @property
    def forfeits(self) -> list[tuple[str, PlayerId]]:
        """The games in play that a withdrawal has given up, each with whoever withdrew first.

        Only its own player can give up a locked seat.
        """
        left, locks = self.tournament.left, self.tournament.locks
        withdrawn = [player for player, how in left.items() if how == "withdrawn" and player not in locks]
        running = [game for game in self.tournament.games if self._is_running(game.stream)]
        return [
            (game.stream, leaver)
            for game in running
            if (leaver := next((player for player in withdrawn if player in game.players), None))
        ]

    @property
    def can_move_on(self) -> bool:
        """Whether it is time for the next round or, with none left, for the conclusion."""
        tournament = self.tournament
        if tournament.status == "open" or tournament.deal_opened:
            return False
        if tournament.terms.together and has_next_round(tournament):
            return True
        return len(self.results) == len(tournament.games)

    @property
    def has_work(self) -> bool:
        return self.can_move_on or bool(self.forfeits) or not all(map(self.is_seated, self.tournament.rounds))

    @property
    def disputes_until(self) -> Instant | None:
        return max((game.ending.disputes_until for game in self.games.values() if game.ending), default=None)

    @property
    def is_unsettled(self) -> bool:
        """Whether a game is still to end, or a dispute waits for its ruling."""
        return not self.tournament.deal_opened or any(game.open_disputes for game in self.games.values())

    def is_provisional(self, now: Instant) -> bool:
        return self.is_unsettled or now < (self.disputes_until or now)

    def _is_running(self, stream: str) -> bool:
        return stream in self.games and self.games[stream].ending is None
